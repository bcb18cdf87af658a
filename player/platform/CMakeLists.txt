# A file is built for the system that its name ends in.
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
beatfall_module(platform ONLY "_${system}\\.c$" PUBLIC platform.h PACKAGES glib-2.0)

if(system STREQUAL linux)
    target_compile_definitions(platform PRIVATE _GNU_SOURCE)
    beatfall_link_packages(platform PRIVATE portaudio-2.0 alsa sdl2 x11)
endif()
