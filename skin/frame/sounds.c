// The `sound` element. It is "drawn" like any other, and sounds when that begins.
#include "skin/frame/frame.h"

static bool another_loops(const SkinProgram *skin, const SoundElement *sound) {
    for (const SoundElement *each = skin->sounds; each; each = each->next) {
        if (each != sound && each->is_looping && each->path == sound->path)
            return true;
    }
    return false;
}

// Loops of one file are one loop, which lasts while any of them does.
static void end_loop(const SkinProgram *skin, SoundElement *sound) {
    if (sound->is_looping && skin->host.stop_sound && !another_loops(skin, sound))
        skin->host.stop_sound(skin->host.data, sound->path);
    sound->is_looping = false;
}

void play_sound_element(Frame *frame, Element *element) {
    const SkinProgram *skin = frame->skin;
    SoundElement *sound = element->sound;
    if (!sound || frame->visit || !skin->host.play_sound || sound->held_in == skin->frame)
        return;
    const double *values = element->values;
    bool starts = sound->held_in + 1 < skin->frame || values[PARAM_TIMER] < sound->time;
    sound->held_in = skin->frame;
    sound->time = values[PARAM_TIMER];
    if (!starts)
        return;
    end_loop(skin, sound);
    sound->is_looping = values[PARAM_LOOP] != 0;
    if (!sound->is_looping || !another_loops(skin, sound))
        skin->host.play_sound(skin->host.data, sound->path,
                              (float)CLAMP(values[PARAM_VOLUME], 0, 1), sound->is_looping);
}

void end_sounds(const Frame *frame) {
    for (SoundElement *sound = frame->skin->sounds; sound; sound = sound->next) {
        if (sound->held_in != frame->skin->frame)
            end_loop(frame->skin, sound);
    }
}
