// What a Skin is made of: one of its two kinds.
#pragma once

#include "skin/beatoraja/beatoraja.h"
#include "skin/frame/program.h"

struct Skin {
    SkinProgram *program;
    BeatorajaSkin *foreign;
};

// Takes whichever is not NULL. NULL if both are.
Skin *skin_of(SkinProgram *program, BeatorajaSkin *foreign);
