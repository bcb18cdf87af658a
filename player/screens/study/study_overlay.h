// Draws the scene of study_names.h over a song's screen. It finds the lanes or the field in the
// skin beneath, so that presses lie on their notes and the controls keep out of the way.
#pragma once

#include "screens/song/song_screen.h"

// Borrows `song`.
StudyOverlay *study_overlay_new(SongScreen *song);
void study_overlay_free(StudyOverlay *overlay);

// After the screen's own skin has drawn this frame.
const DrawList *study_overlay_draw(StudyOverlay *overlay);

// What it has at a point of the screen's own canvas.
bool study_overlay_hit(const StudyOverlay *overlay, DrawPoint point, SkinHit *hit);
// The command that a row of its `controls` stands for, or NULL.
const ScreenCommand *study_overlay_control(const StudyOverlay *overlay, int row);
