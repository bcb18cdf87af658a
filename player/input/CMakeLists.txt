beatfall_module(input USES base platform PACKAGES sdl2
    PUBLIC bindings.h calibration.h control.h event.h gestures.h flight_lanes.h input.h turntable.h)

# PortMidi ships no pkg-config file.
find_library(PORTMIDI_LIBRARY portmidi REQUIRED)
target_link_libraries(input PRIVATE ${PORTMIDI_LIBRARY})
