// Writes accents as Volley blocks, and the words and beats that a stage file is made of.
#pragma once

#include "shmup/generate/sketch.h"

// The volleys of `section` whose voices stand at `post`. Alike ones share a block.
void write_volleys(GString *text, const Sketch *sketch, const Section *section, int post);

// The shortest spelling of a moment's beat that gives its time.
void write_beat(GString *text, const Chart *chart, Moment at);

// A stranger's words, made safe for a string or a comment.
void write_words(GString *text, const char *words);
