beatfall_module(audio USES base PACKAGES portaudio-2.0 alsa sndfile libmpg123 soxr libebur128)

# SoundTouch's C interface is a library of its own, which pkg-config does not name.
find_library(SOUNDTOUCH_C_LIBRARY SoundTouchDll REQUIRED)
target_link_libraries(audio PRIVATE ${SOUNDTOUCH_C_LIBRARY} ${CMAKE_DL_LIBS})

if(NOT BEATFALL_SANITIZE)
    target_compile_options(audio PRIVATE -O3 -fno-trapping-math) # or no loop that clamps is vectorised
endif()
