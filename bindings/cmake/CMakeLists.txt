# Builds libdungeon with cargo, and defines the target dungeon::dungeon. docs/installing.md shows
# its use.
cmake_minimum_required(VERSION 3.21)
project(dungeon NONE)

# The cargo on PATH comes first, and rustup's own folder serves where an editor has a bare PATH.
set(fallbacks "$ENV{HOME}/.cargo/bin")
if(NOT "$ENV{CARGO_HOME}" STREQUAL "")
  list(PREPEND fallbacks "$ENV{CARGO_HOME}/bin")
endif()
find_program(DUNGEON_CARGO cargo PATHS ${fallbacks} NO_CMAKE_FIND_ROOT_PATH)
cmake_path(SET crate NORMALIZE "${CMAKE_CURRENT_SOURCE_DIR}/../..")

# A teammate with no Rust can use the ready-built library of the same version.
if(NOT DUNGEON_CARGO)
  file(STRINGS "${crate}/Cargo.toml" version REGEX "^version = ")
  string(REGEX MATCH "[0-9.]+" version "${version}")
  find_package(dungeon ${version} EXACT CONFIG QUIET)
  if(NOT dungeon_FOUND)
    message(FATAL_ERROR "Neither cargo nor a ready-built libdungeon was found. Unpack the archive of "
      "version ${version} and add its folder to CMAKE_PREFIX_PATH, or install Rust 1.94 or later.")
  endif()
  set_target_properties(dungeon::dungeon PROPERTIES IMPORTED_GLOBAL TRUE)
  return()
endif()

set(DUNGEON_RUST_TARGET "" CACHE STRING "The Rust target to build for, if it is not cargo's own")
set(triple "${DUNGEON_RUST_TARGET}")
if(NOT triple AND CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "To cross-compile libdungeon, set DUNGEON_RUST_TARGET")
elseif(NOT triple)
  execute_process(COMMAND "${DUNGEON_CARGO}" -vV OUTPUT_VARIABLE about COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "host: ([^\r\n]+)" _ "${about}")
  set(triple "${CMAKE_MATCH_1}")
endif()

set(target_dir "${CMAKE_CURRENT_BINARY_DIR}/cargo")
set(built "${target_dir}/${triple}/release")

# The Rust target decides the file names, whichever C compiler links them.
set(import_library "")
set(soname "")
set(rustc_flags "")
if(triple MATCHES "-windows-msvc$")
  set(library "${built}/dungeon.dll")
  set(import_library "${built}/dungeon.dll.lib")
elseif(triple MATCHES "-windows-")
  set(library "${built}/dungeon.dll")
  set(import_library "${built}/libdungeon.dll.a")
elseif(triple MATCHES "-apple-")
  set(library "${built}/libdungeon.dylib")
  # Without this install name, a program would look for the library in the build folder for ever.
  set(soname "@rpath/libdungeon.dylib")
  list(APPEND rustc_flags "-Clink-arg=-Wl,-install_name,${soname}")
else()
  set(library "${built}/libdungeon.so")
  set(soname "libdungeon.so")
endif()

# Cargo knows no linker for another machine, so it gets the project's own compiler. With MSVC it
# finds link.exe by itself.
set(cargo_flags "")
set(language C)
if(NOT CMAKE_C_COMPILER_LOADED)
  set(language CXX)
endif()
if(CMAKE_CROSSCOMPILING AND CMAKE_${language}_COMPILER_LOADED AND NOT triple MATCHES "-msvc$")
  set(cargo_flags --config "target.${triple}.linker='${CMAKE_${language}_COMPILER}'")
  if(CMAKE_${language}_COMPILER_TARGET AND CMAKE_${language}_COMPILER_ID MATCHES "Clang")
    list(APPEND rustc_flags "-Clink-arg=--target=${CMAKE_${language}_COMPILER_TARGET}")
  endif()
  if(CMAKE_SYSROOT)
    list(APPEND rustc_flags "-Clink-arg=--sysroot=${CMAKE_SYSROOT}")
  endif()
endif()

# This runs at every build, as only cargo knows whether anything has changed.
add_custom_target(dungeon_cargo
  COMMAND "${DUNGEON_CARGO}" ${cargo_flags} rustc --release --locked --no-default-features
          --crate-type cdylib --target "${triple}" --target-dir "${target_dir}" -- ${rustc_flags}
  WORKING_DIRECTORY "${crate}"
  BYPRODUCTS "${library}" ${import_library}
  VERBATIM)

add_library(dungeon::dungeon SHARED IMPORTED GLOBAL)
add_dependencies(dungeon::dungeon dungeon_cargo)
target_include_directories(dungeon::dungeon INTERFACE "${crate}/include")
set_target_properties(dungeon::dungeon PROPERTIES
  IMPORTED_LOCATION "${library}"
  IMPORTED_IMPLIB "${import_library}"
  IMPORTED_SONAME "${soname}")
