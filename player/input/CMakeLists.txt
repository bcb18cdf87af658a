beatfall_module(input USES base platform PACKAGES sdl2)

# PortMidi ships no pkg-config file.
find_library(PORTMIDI_LIBRARY portmidi REQUIRED)
target_link_libraries(input PRIVATE ${PORTMIDI_LIBRARY})
