# Defines dungeon::dungeon for the ready-built library, wherever its folder has been unpacked.
if(TARGET dungeon::dungeon)
  return()
endif()

get_filename_component(_dungeon_lib "${CMAKE_CURRENT_LIST_DIR}/../.." REALPATH)
get_filename_component(_dungeon_include "${_dungeon_lib}/../include" ABSOLUTE)
add_library(dungeon::dungeon SHARED IMPORTED)
set_target_properties(dungeon::dungeon PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${_dungeon_include}")

if(WIN32)
  set_target_properties(dungeon::dungeon PROPERTIES
    IMPORTED_LOCATION "${_dungeon_lib}/dungeon.dll"
    IMPORTED_IMPLIB "${_dungeon_lib}/dungeon.dll.lib")
elseif(APPLE)
  set_target_properties(dungeon::dungeon PROPERTIES
    IMPORTED_LOCATION "${_dungeon_lib}/libdungeon.dylib"
    IMPORTED_SONAME "@rpath/libdungeon.dylib")
else()
  set_target_properties(dungeon::dungeon PROPERTIES
    IMPORTED_LOCATION "${_dungeon_lib}/libdungeon.so"
    IMPORTED_SONAME "libdungeon.so")
endif()
unset(_dungeon_lib)
unset(_dungeon_include)
