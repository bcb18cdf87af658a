cmake_minimum_required(VERSION 3.22)
project(Beatfall VERSION 0.2.0 LANGUAGES C)
if(WIN32)
    enable_language(RC)
endif()

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(tools/cmake/compiler.cmake)
include(tools/cmake/modules.cmake)

foreach(folder
        player/platform
        player/base audio skin db player/chart player/rules player/shmup player/settings
        player/session player/history player/net player/library player/takeover player/tachi
        player/input player/video player/app player/screens player/commands player/translations)
    add_subdirectory(${folder})
endforeach()

add_executable(beatfall player/main.c)
target_link_libraries(beatfall PRIVATE commands)
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT BEATFALL_SANITIZE)
    # The loader looks for each symbol in one library after another, and most often finds it in
    # libc, which would otherwise be the last of thirty.
    target_link_options(beatfall PRIVATE -lc)
endif()
set(console_program beatfall)
if(WIN32) # where a program either always opens a console or never has one
    set_target_properties(beatfall PROPERTIES WIN32_EXECUTABLE ON)
    set(console_program beatfall-cli)
    add_executable(beatfall-cli player/main.c)
    target_link_libraries(beatfall-cli PRIVATE commands)
    add_dependencies(beatfall beatfall-cli)
endif()

# The build tree mirrors an installation, so the program finds its data the same way in both.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/beatfall)
foreach(folder charts skins)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/beatfall/${folder}
         SYMBOLIC)
endforeach()

# Tests and tools are left out of the default build, which needs fewer packages and less time.
add_custom_target(checks DEPENDS beatfall) # tests and fuzzers
add_custom_target(everything)
add_dependencies(everything checks)
enable_testing()
add_subdirectory(tests EXCLUDE_FROM_ALL)
add_subdirectory(tools EXCLUDE_FROM_ALL)

include(tools/package/install.cmake)
