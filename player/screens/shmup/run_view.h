// Turns a run into the values of the shmup's skins, and draws its field where the skin says. It
// notices what changes from one look to the next, for the graphs and the skin's timers, which run
// on song time and so stand still in a pause.
#pragma once

#include "screens/shmup/shmup_names.h"
#include "screens/shmup/sound_effects.h"
#include "session/session.h"
#include "shmup/captions.h"
#include "video/bga.h"

typedef struct RunView RunView;

// Borrows all four. `effects`, which may be NULL, sound what each look sees.
RunView *run_view_new(Session *session, Video *video, const Settings *settings,
                      SoundEffects *effects);
void run_view_free(RunView *view);

// Before each attempt after the first.
void run_view_restart(RunView *view);

// Catches up with the session. Before the stage is laid out there is nothing to see.
void run_view_look(RunView *view);
// The same, but only as often as the timers and graphs need: for frames that nobody sees.
void run_view_keep_up(RunView *view);

// After the session has jumped by other means. It is quick, and the graphs skip what was not seen.
void run_view_follow_jump(RunView *view);
// session_seek(), after which the timers and graphs are as if the run had been watched to there.
void run_view_seek(RunView *view, int64_t time_us);

// Sets the values of run_names.h, and the `length` of the song, as of the last look. They borrow
// from the view until its next.
void run_view_fill_run(const RunView *view, SkinValue *values);
// Sets those of shmup_names.h too, but for the screen's own: its timers, the pause menu, loading,
// the names of keys and the stage's errors.
void run_view_fill_all(RunView *view, SkinValue *values);

// The stage's caption as of the last look, in the window's language.
Caption run_view_caption(const RunView *view);

// The song's pictures for the next frame, which the stage's scenery may show.
void run_view_set_pictures(RunView *view, BgaFrame song);

size_t run_view_bullet_count(const RunView *view);
