// The input of a perfect player. It goes through the judge like any other.
#pragma once

#include "rules/sheet.h"

// KeyEvents in time order that earn the maximum EX score and touch no mine.
GArray *autoplay_events(const Sheet *sheet);
