# A game that uses the ready-built library. packaging/try_archive.sh builds and installs it.
cmake_minimum_required(VERSION 3.21)
project(game C)

foreach(unsuitable 99 1.0...<${WANTED})
  find_package(dungeon ${unsuitable} CONFIG QUIET)
  if(dungeon_FOUND)
    message(FATAL_ERROR "Version ${dungeon_VERSION} was taken for ${unsuitable}")
  endif()
endforeach()
find_package(dungeon ${WANTED} CONFIG REQUIRED)

add_executable(game ../../examples/c/minimal.c)
target_compile_features(game PRIVATE c_std_11)
target_link_libraries(game PRIVATE dungeon::dungeon)
set_target_properties(game PROPERTIES INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")
install(TARGETS game DESTINATION bin)
install(IMPORTED_RUNTIME_ARTIFACTS dungeon::dungeon DESTINATION bin)
