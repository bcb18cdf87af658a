beatfall_module(audio
    PUBLIC device_list.h loudness.h sample.h sound.h sound_bank.h speaker.h wav_writer.h
    USES base platform
    PACKAGES portaudio-2.0 sndfile libmpg123 soxr libebur128)

if(NOT BEATFALL_SANITIZE)
    target_compile_options(audio PRIVATE -O3 -fno-trapping-math) # or no loop that clamps is vectorised
endif()
