beatfall_module(audio USES base PACKAGES portaudio-2.0 alsa sndfile libmpg123 soxr libebur128)
target_link_libraries(audio PRIVATE ${CMAKE_DL_LIBS})

if(NOT BEATFALL_SANITIZE)
    target_compile_options(audio PRIVATE -O3 -fno-trapping-math) # or no loop that clamps is vectorised
endif()
