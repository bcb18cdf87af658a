beatfall_module(audio USES base PACKAGES portaudio-2.0 sndfile soxr libebur128)
if(NOT BEATFALL_SANITIZE)
    target_compile_options(audio PRIVATE -O3)
endif()
