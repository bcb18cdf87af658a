// An imported skin in the scratch folder, and its frames in words.
#pragma once

#include "skin/lr2/import.h"
#include "skin/skin.h"

typedef struct {
    char *folder;
    char *messages; // as the command would print them
    Lr2Summary summary;
} Imported;

// The import has to succeed.
Imported *imported_new(const char *path);
void imported_free(Imported *imported);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Imported, imported_free)

// A real picture has its size and id 1. A stand-in is a text file with a number in it, which is
// its id and both its sides; with the colour key #ff00ff, the id is 1000 more.
SkinSetup imported_setup(void);

// Draws the state that `words` describe, as a shell would split them, with a line for each item:
//   auto  combo=12  ~judge=0.2 (a timer)  @Title=Label  14k  long=LANE,POSITION,END  note=…
char *imported_draw(const Imported *imported, const char *words);
