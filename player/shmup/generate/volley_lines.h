// Writes accents as Volley blocks, and the words and beats that a stage file is made of.
#pragma once

#include "shmup/generate/sketch.h"

// The volleys of `section` from one emitter or, for a boss, from all. Alike ones share a block.
void write_volleys(GString *text, const Sketch *sketch, const Section *section, int emitter);

// The shortest spelling of a moment's beat that gives its time.
void write_beat(GString *text, const Chart *chart, Moment at);

// A stranger's words, made safe for a string or a comment.
void write_words(GString *text, const char *words);
