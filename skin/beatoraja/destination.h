// A destination: when an object shows, and the keyframes that move it.
#pragma once

#include "skin/beatoraja/drawing.h"
#include "skin/beatoraja/reader.h"

typedef struct {
    int time_ms;
    Region region;
    DrawColor color;
    int angle;
    bool has_clip;
    Region clip;
} Keyframe;

enum { MOST_OFFSETS = 14 };

typedef struct {
    Live draw; // if given, in place of the conditions
    Live *conditions;
    int condition_count;
    Live timer;
    Keyframe *keys; // by time
    int key_count;
    int loop_ms;
    int easing;
    bool color_varies;
    bool is_relative; // offsets resize it, but do not move it
    uint8_t offsets[MOST_OFFSETS];
    int offset_count;
    DrawPoint pivot;
    DrawBlend blend;
    int stretch; // -1 unless given
    bool smooth;
    const Region *mouse_region; // from its corner; NULL shows it wherever the mouse is
} Destination;

// False if it can never show, for an option of the skin's own or one that does not exist. For
// a part of another object beatoraja takes no notice of that.
bool destination_read(const SkinReader *reader, int table, Destination *destination);

void destination_add_offset(Destination *destination, int id);

// Whether it shows in this frame and, if so, how.
bool destination_pose(Drawing *drawing, const Destination *destination, Pose *pose);
// For an object whose parts have destinations of their own, and which needs no keyframe itself.
bool destination_holds(Drawing *drawing, const Destination *destination);

// The sum of its offsets.
void destination_offset(const Drawing *drawing, const Destination *destination,
                        float sum[OFFSET_FIELD_COUNT]);
