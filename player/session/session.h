// One sitting at a song, in either game, from loading to saving and with no window. It joins the
// game (game.h), the song (soundtrack.h) and scores.db (recorder.h) on the speaker's clock. Live
// play, autoplay, scripts, replays and a skin's preview all run here.
//
//     Session *session = session_new(&request, speaker, settings);
//     each frame: speaker_update(speaker); session_update(session);
//     in PHASE_READY: session_start(session);
//     on each live key: session_key(session, key, down, system_us);
//     in PHASE_OVER: show session_result(session), then session_retry() or session_free()
#pragma once

#include "session/rhythm_game.h"
#include "session/shmup_game.h"
#include "session/survey.h"

typedef struct Session Session;

typedef enum {
    PHASE_LOADING,
    PHASE_READY,   // loaded, and waiting to be started
    PHASE_RUNNING, // from the lead-in on
    PHASE_ENDING,  // the outcome is fixed and is being saved; the last sounds ring out
    PHASE_OVER,    // saved and reported: the result may be shown
} SessionPhase;

// Takes over what `request` owns, and starts loading. Borrows `speaker` and `settings`. With no
// speaker it loads no sounds, and only session_seek() moves it.
Session *session_new(SessionRequest *request, Speaker *speaker, const Settings *settings);

// Gives up an attempt that is running, and waits until every attempt is saved.
void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

// Once a frame, on any screen, for as long as the session lives. On a virtual clock it waits for
// loading and saving, so that they take no time.
void session_update(Session *session);

// Waits for a stage to be laid out, though not for the sounds. False if that failed.
bool session_wait_for_game(Session *session);

// ---- Steering ----

// Starts the lead-in. Only in PHASE_READY.
void session_start(Session *session);

// A live key, judged at the system time at which it happened. Other sources ignore it.
// In the rhythm game any thread may call it: the key sounds at once, and shows in the judge after
// the next update.
void session_key(Session *session, Key key, bool down, int64_t system_us);

// What is stored as the device: "keyboard", "controller" or "midi". Borrows the string.
void session_set_device(Session *session, const char *device);

// The speaker also pauses by itself when its device is lost. Presses then count for nothing.
void session_pause(Session *session);
// Does nothing until the sounds are loaded.
void session_resume(Session *session);

// Goes to a song time, forwards or back, and pauses there. The game is exactly as if it had been
// played to that time, and session_resume() joins each sound in mid-sample. It works in any phase
// once the game is set up, for any source but live keys. The attempt is then not stored.
void session_seek(Session *session, int64_t time_us);

// Ends the attempt now and fades the song. After the last note that only skips the ending;
// before it, the attempt is abandoned.
void session_stop(Session *session);

// Stops as above and readies another attempt. A play may take other `options`, such as a new seed
// or a practice range; NULL keeps them. The sounds are loaded again only for another speed.
void session_retry(Session *session, const PlayOptions *options);

// The same for a run, with other options.
void session_retry_run(Session *session, const ShmupOptions *options);

// ---- Studying a replay ----

enum { REPLAY_SLOWEST_PERCENT = 25, REPLAY_FASTEST_PERCENT = 300, COUNT_IN_US = 2400000 };

// Straight after session_new(): has the loading go through the whole replay, a few milliseconds in
// each update. From then on every seek is quick, and there is a survey.
void session_prepare_study(Session *session);
// NULL until that is done.
const Survey *session_survey(const Session *session);

// Shows the same attempt slower or faster, at once. Nothing is judged otherwise.
void session_set_pace(Session *session, int percent);
int session_pace_percent(const Session *session);

// Once the replay has started. It goes back by COUNT_IN_US and runs at full pace, and live keys
// take over at `at_us` (see hand_over.h), or as near as leaves room for the count and comes before
// its end. The source is then SOURCE_TAKE_OVER, and a retry takes over there again.
void session_take_over(Session *session, int64_t at_us);
// When the latest take-over's keys count from.
int64_t session_hand_over_us(const Session *session);
// Makes it the replay again, paused at that time.
void session_hand_back(Session *session);
// Stops, and forgets the replay: attempts from the next retry on are live, for practice of its song
// with its options. No key may come meanwhile.
void session_drop_replay(Session *session);

// ---- Looking ----

const SessionRequest *session_request(const Session *session);
// The game itself, which must be of that kind.
const RhythmGame *session_rhythm(const Session *session);
const ShmupGame *session_shmup(const Session *session);

SessionPhase session_phase(const Session *session);
// Whether the game is there, though its sounds may not be.
bool session_is_set_up(const Session *session);
double session_loading_progress(const Session *session); // 0 to 1
// It then stays in PHASE_LOADING, and the reason is in session_diagnostics().
bool session_has_failed_to_load(const Session *session);
bool session_is_paused(const Session *session);
// Whether this attempt will go into scores.db, if enough of it is played.
bool session_is_stored(const Session *session);
// Not a stored play's replay until it is taken over, nor a chart of a course or a tour.
bool session_can_retry(const Session *session);
int session_attempt_number(const Session *session); // from 1

// The song time that the player hears, as of the last update: the clock less the audio offset.
// Until the start it is that of the lead-in's beginning.
int64_t session_time_us(const Session *session);
// The song time to draw, which is ahead by the display offset.
int64_t session_draw_time_us(const Session *session);

// The bests before this attempt, of a play and of a run. NULL for a moment, while they are read.
const PersonalBest *session_personal_best(const Session *session);
const StageBests *session_stage_bests(const Session *session);

// Whether the song has been faded out, instead of ringing to its end.
bool session_is_cut_short(const Session *session);
Ending session_ending(const Session *session);
// NULL before PHASE_ENDING. It has its `id` and its `save_problem` from PHASE_OVER on.
const SessionResult *session_result(const Session *session);

// Warnings and errors so far, such as missing sounds, for the caller to show and then clear.
Diagnostics *session_diagnostics(Session *session);
