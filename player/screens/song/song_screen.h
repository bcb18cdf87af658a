// What the play screen and the shmup screen share: leading a session from loading to its result.
// It starts the song, counts a pause out, loads the song's pictures, lets an ending be seen, and
// fades to the result. That stands on this screen, so a retry loads nothing again.
//
// It also brings in screens/study: a replay's controls, taking over, and setting practice up.
#pragma once

#include "app/screen.h"
#include "screens/song/player_values.h"
#include "session/pass_log.h"
#include "video/bga.h"

typedef struct SongScreen SongScreen;
typedef struct StudyOverlay StudyOverlay;

// The state of study/transport.h.
typedef struct {
    bool is_paused, is_hidden;
    bool is_dragging;  // along the graph,
    DrawPoint pressed; // since a press here
} Transport;

// What differs between the games.
typedef struct {
    bool has_animation; // it shows the chart's moving pictures, and not only its stills
    bool has_backdrop;  // it shows them behind the shmup's field, if the player wants that
    bool
        closes_after_finish; // the skin's #CLOSE is waited out after any ending, not only a bad one
    double resume_wait_s;    // from asking to go on until the pause ends

    // Before each attempt.
    void (*begin)(SongScreen *self);
    // Each frame, as soon as the session has moved on.
    void (*follow)(SongScreen *self);
    // Asked each frame once the session is ready.
    bool (*may_start)(SongScreen *self);
    // Optional. The session has jumped to another time of the same attempt, and may have changed
    // hands: see session_take_over().
    void (*sought)(SongScreen *self);
    // Optional. Asked each frame once an attempt has ended. True means that no result is to come.
    bool (*loops)(SongScreen *self);
    // Optional. Where in the lanes of the last frame a song time is, as a SkinNote's `position`.
    // False if it is not in view.
    bool (*find_in_lane)(SongScreen *self, int64_t time_us, double *position);
    Screen *(*result_screen_new)(SongScreen *self);
} SongScreenClass;

// Each game's screen starts with this.
struct SongScreen {
    Screen screen;
    const SongScreenClass *class;
    Session *session;
    ChartOrigin origin; // of a play: whoever opens the screen may set it

    Bga *pictures; // headless, not until a frame is drawn
    double pictures_loaded;
    Diagnostics *picture_warnings; // apart from the sounds', since a report shows only its first

    // When each step of the attempt began, on the app's clock, or NOT_YET.
    int64_t started_us, ended_us, closed_us, paused_us, resuming_us;
    bool awaits_device; // whose loss has paused the song
    bool skips_result;

    // The screen's class is a copy of the game's, into which a replay puts its own controls.
    const ScreenClass *game_class;
    ScreenClass screen_class;
    bool is_studied; // a replay, with somebody there to steer it
    Transport transport;
    StudyOverlay *overlay; // NULL until there is something to study

    bool has_setup;   // practice goes back to its screen, in place of leaving
    bool opens_setup; // at the next update,
    PracticeRange opening_range;
    GArray *hits_us; // song times at which the ship was hit in the run that led here, or NULL
    PassLog *passes; // NULL outside practice
    bool has_logged_pass;
};

// For the game's ScreenClass, whose `update` and `clear` must call those below.
#define SONG_SCREEN_FUNCTIONS                                                             \
    .is_real_time = true, .faded = song_screen_faded, .song_time = song_screen_song_time, \
    .rescue = song_screen_rescue

// After screen_init(). Takes over what `request` owns.
void song_screen_open(SongScreen *self, const SongScreenClass *class, SessionRequest *request);
void song_screen_clear(SongScreen *self);
void song_screen_update(Screen *screen);
void song_screen_faded(Screen *screen);
bool song_screen_song_time(const Screen *screen, int64_t *time_us);
void song_screen_rescue(Screen *screen);

// After a live key: tells the session which kind of device is being played on.
void song_screen_note_device(SongScreen *self);
// Ends a pause, after the class's wait.
void song_screen_resume(SongScreen *self);
// `options` are as for session_retry().
void song_screen_retry(SongScreen *self, const PlayOptions *options);
void song_screen_retry_run(SongScreen *self, const ShmupOptions *options);
// Gives up, and leaves with no result. A take-over goes back to its replay, and practice to its
// screen.
void song_screen_leave(SongScreen *self);

// A ghost battle in a skin that does not show the ghost's judgements, so that the overlay must.
bool song_screen_has_unseen_ghost(const SongScreen *self);

// Of a replay: see session_seek() and session_take_over().
bool song_screen_is_watching(const SongScreen *self);
void song_screen_seek(SongScreen *self, int64_t time_us);
void song_screen_take_over(SongScreen *self, int64_t at_us);

// Stops, and opens the practice screen on this range as soon as this one is on top. A replay
// is left for good.
void song_screen_set_up_practice(SongScreen *self, PracticeRange range);
// Not if a script or autoplay would do the playing, nor in the middle of a course.
bool song_screen_can_practise(const SongScreen *self);
bool song_screen_is_practising(const SongScreen *self);
// Each frame, for a screen that stands on this one: loading and saving go on.
void song_screen_keep_up(SongScreen *self);

const Chart *song_screen_chart(const SongScreen *self);
// Loads what is still missing of the song's pictures, and returns those of this moment.
BgaFrame song_screen_pictures(SongScreen *self);
// The device whose controls the skin should name: the one in hand, if it has any.
DeviceKind song_screen_device(const SongScreen *self, const Bindings *bindings);
// For a key cap or a hint. A controller's keys go by what they are, as they do in song select.
char *song_screen_key_label(const Bindings *bindings, Key key, DeviceKind device);
