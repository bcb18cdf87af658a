// What the files of the shmup screen share: shmup_screen.c leads a run from loading to its
// result, shmup_controls.c takes the player's input, and shmup_drawing.c draws.
#pragma once

#include "app/screen.h"
#include "screens/play/view/song_values.h"
#include "screens/shmup/field/field_painter.h"
#include "screens/shmup/hud.h"
#include "screens/shmup/shmup_result_screen.h"
#include "screens/shmup/sound_effects.h"
#include "session/session.h"
#include "video/bga.h"

#define NEVER INT64_MAX // in place of an app time

// In the order of the pause menu.
typedef enum { PAUSE_RESUME, PAUSE_RETRY, PAUSE_LEAVE, PAUSE_CHOICE_COUNT } PauseChoice;

typedef struct {
    Screen screen;
    Session *run;
    int generation;     // of the run, that the views and the HUD follow
    const Stage *stage; // only compared, to tell a reload from a retry
    ShmupView *view, *ghost_view;
    int64_t viewed_us;     // the song time of `view`
    SoundEffects *effects; // NULL when headless

    ScreenSkin *skin;
    // These two are made for the first frame that is drawn.
    FieldPainter *painter;
    Bga *stills;
    double stills_loaded; // 0 to 1
    bool has_map_pictures;

    Hud hud;
    SongDensity density;
    SkinValue values[SHMUP_NAME_COUNT];
    char *texts[SHMUP_NAME_COUNT]; // those of `values` that the screen owns

    int64_t started_us, ended_us, faded_us, paused_us, resuming_us, reloaded_us;
    PauseChoice pause_choice;
    bool keys_down[KEY_COUNT]; // as the run knows them
    DeviceKind named_device;   // whose controls the skin shows
    bool was_flying, is_leaving;
    ShmupResultChoice result_choice;
} ShmupScreen;

// Seconds since an app time; negative for NEVER.
static inline double shmup_screen_seconds(const ShmupScreen *self, int64_t since_us) {
    return since_us == NEVER ? -1 : app_seconds_since(self->screen.app, since_us);
}

// Takes `text`, which may be NULL.
void shmup_screen_set_text(ShmupScreen *self, int name, char *text);
// Brings the view and the HUD up to the run's time.
void shmup_screen_look(ShmupScreen *self);
void shmup_screen_retry(ShmupScreen *self);
void shmup_screen_leave(ShmupScreen *self);

void shmup_controls_bind(ShmupScreen *self);
// Each frame: ends a pause on time, and tells the run of keys that were held through it.
void shmup_controls_update(ShmupScreen *self);
bool shmup_controls_event(Screen *screen, const SDL_Event *event);
void shmup_controls_input(Screen *screen, const InputEvent *event);

// Loads what is missing of the pictures, and sets the values that need no view.
void shmup_drawing_prepare(ShmupScreen *self);
void shmup_drawing_draw(Screen *screen, DrawList *list);
