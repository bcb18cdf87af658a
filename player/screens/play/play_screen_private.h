// What the play screen's files share: play_screen.c runs the song, play_controls.c takes the
// player's input, and play_drawing.c makes the frame.
#pragma once

#include "app/screen.h"
#include "input/gestures.h"
#include "screens/play/lane_controls.h"
#include "screens/play/view/play_view.h"
#include "screens/result/result_screen.h"
#include "session/session.h"
#include "video/bga.h"

typedef struct {
    Screen screen;
    Session *play;
    PlayView *view;
    ScreenSkin *skin;
    Bga *bga; // headless, not until a frame is drawn
    double bga_loaded;
    Diagnostics *picture_warnings; // apart from the sounds', since a report shows only its first
    Gestures *gestures;
    LaneControls lane_controls;
    char *key_names[KEY_COUNT];

    // When each step of the attempt began, on the app's clock, or NOT_YET.
    int64_t ready_us, started_us, closed_us, faded_us;
    int64_t paused_us, resume_asked_us;
    int64_t drawn_us;
    bool is_leaving; // with no result
    ResultChoice choice;
} PlayScreen;

// Negative before `since_us`, as a skin's timer that is off.
static inline double play_screen_seconds(const PlayScreen *self, int64_t since_us) {
    return since_us == NOT_YET ? -1 : app_seconds_since(self->screen.app, since_us);
}

static const double RESUME_COUNTDOWN_S = 3;

bool play_screen_can_retry(const PlayScreen *self);
void play_screen_retry(PlayScreen *self, const PlayOptions *options);
void play_screen_retry_shuffled(PlayScreen *self, bool same_shuffle);
void play_screen_give_up(PlayScreen *self);
// Opens the song's pictures if they are not open, and takes in what has been decoded.
void play_screen_load_pictures(PlayScreen *self);

void play_controls_bind(PlayScreen *self);
void play_controls_update(PlayScreen *self);
bool play_controls_event(Screen *screen, const SDL_Event *event);
void play_controls_input(Screen *screen, const InputEvent *event);

void play_drawing_draw(Screen *screen, DrawList *list);
// Fills the song's pictures into the view's values.
void play_drawing_pictures(PlayScreen *self);
