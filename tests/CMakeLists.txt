# Each AREA/test_NAME.c is a GLib test program, linked with the other C files of its folder.
# Each AREA/test_NAME.sh is a script that gets the program's path in $BEATFALL.
# An AREA/extra.cmake may add to its programs, such as a library that only they need.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_subdirectory(support)

function(beatfall_add_test name)
    add_test(NAME ${name} COMMAND ${ARGN})
    # Each test has a home of its own, so that none touches the developer's scores.
    set(home ${CMAKE_CURRENT_BINARY_DIR}/homes/${name})
    set(environment
        BEATFALL=${PROJECT_BINARY_DIR}/beatfall XDG_DATA_HOME=${home}/data
        XDG_CACHE_HOME=${home}/cache XDG_CONFIG_HOME=${home}/config
        LANGUAGE=en
        G_SLICE=always-malloc # or LeakSanitizer misses GLib's containers
        LSAN_OPTIONS=print_suppressions=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77
                                            TIMEOUT 300)
endfunction()

function(beatfall_skip_test name reason)
    beatfall_add_test(${name} ${CMAKE_COMMAND} -E echo "ok 1 ${name} # SKIP on Windows, ${reason}")
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION SKIP)
endfunction()

set(other_system windows)
if(WIN32)
    set(other_system linux)
    # Whole programs. Others skip single tests: see support/support.h.
    set(skip_test_audio_callback "calls to the heap cannot be counted")
endif()

file(GLOB areas CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(REMOVE_ITEM areas support)
foreach(area ${areas})
    file(GLOB programs CONFIGURE_DEPENDS ${area}/test_*.c)
    file(GLOB scripts CONFIGURE_DEPENDS ${area}/test_*.sh)
    file(GLOB helpers CONFIGURE_DEPENDS ${area}/*.c)
    list(FILTER helpers EXCLUDE REGEX "/test_[^/]*$|_${other_system}\\.c$")

    # An area named for a module sees all of it and nothing above it, so it builds without the rest.
    set(libraries commands)
    if(TARGET ${area}_internals)
        set(libraries ${area}_internals)
    endif()
    list(APPEND libraries support)
    if(helpers)
        add_library(${area}_helpers STATIC ${helpers})
        target_link_libraries(${area}_helpers PUBLIC ${libraries})
        set(libraries ${area}_helpers)
    endif()

    foreach(program ${programs})
        get_filename_component(name ${program} NAME_WE)
        add_executable(${name} ${program})
        target_link_libraries(${name} PUBLIC ${libraries})
        if(skip_${name})
            beatfall_skip_test(${name} "${skip_${name}}")
            continue()
        endif()
        add_dependencies(checks ${name})
        beatfall_add_test(${name} ${name})
    endforeach()
    foreach(script ${scripts})
        get_filename_component(name ${script} NAME_WE)
        if(WIN32)
            beatfall_skip_test(${name} "a script lacks its Linux tools")
        else()
            beatfall_add_test(${name} bash ${script})
        endif()
    endforeach()
    file(GLOB extra CONFIGURE_DEPENDS ${area}/extra.cmake)
    if(extra)
        include(${extra})
    endif()
endforeach()
