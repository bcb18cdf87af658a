// Text, in an outline font or a bitmap one.
#pragma once

#include "skin/beatoraja/object.h"

typedef struct TextObject TextObject;

// NULL if the skin has no such font.
TextObject *text_object_read(const SkinReader *reader, int definition);

// Draws `utf8` in its manner, whatever it would say itself.
void text_object_draw(Drawing *drawing, const TextObject *text, const Pose *pose, const char *utf8);
