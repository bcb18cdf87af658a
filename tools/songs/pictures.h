// A song's pictures: the stage picture, the banner, a backdrop for each section, and a layer
// that loops once a bar.
#pragma once

#include "songs/drawing.h"
#include "songs/piece.h"

// The titles' capitals, drawn as strokes so that no font is needed.

#define STAGE_FILE "stage.png"
#define BANNER_FILE "banner.png"
enum { LAYER_FRAMES = 16 };

// The caller frees these names.
char *pictures_section_file(const Section *section);
char *pictures_layer_file(int frame);

bool pictures_save(const Piece *piece, const char *folder, GError **error);
