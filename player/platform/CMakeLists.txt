# A file is built for the system that its name ends in.
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
beatfall_module(platform ONLY "_${system}\\.c$" PUBLIC platform.h PACKAGES glib-2.0)

if(system STREQUAL linux)
    target_compile_definitions(platform PRIVATE _GNU_SOURCE)
    beatfall_link_packages(platform PRIVATE portaudio-2.0 alsa libpulse sdl2 x11 wayland-client)
elseif(system STREQUAL windows)
    beatfall_link_packages(platform PRIVATE portaudio-2.0 sdl2)
    target_link_libraries(platform PRIVATE ole32 ntdll winmm)

    # Every program gets the manifest, tests too: without it, paths would not be UTF-8.
    configure_file(windows.rc.in windows.rc)
    add_library(resources OBJECT ${CMAKE_CURRENT_BINARY_DIR}/windows.rc)
    set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/windows.rc PROPERTIES
        OBJECT_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/windows.manifest)
    target_link_libraries(platform INTERFACE $<TARGET_OBJECTS:resources>)
    add_dependencies(platform resources)
endif()
