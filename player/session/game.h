// What a session needs of a game. A game is a pure function of its keys, and a GameClass is the
// table of its few operations: rhythm_game.c and shmup_game.c each fill one in.
#pragma once

#include "session/recorder.h"
#include "session/soundtrack.h"

typedef struct GameClass GameClass;

typedef enum { SETUP_LOADING, SETUP_DONE, SETUP_FAILED } GameSetup;

// Each game's struct starts with this.
typedef struct {
    // The session's, lent to the game.
    SessionRequest *request;
    const Settings *settings;
    Diagnostics *diagnostics;
    JobQueue *jobs;
    Soundtrack *track;

    GameSetup setup;

    // Set by begin(), for one attempt.
    GArray *keys;     // KeyEvents known ahead; NULL for live ones
    int64_t start_us; // of the lead-in
    int64_t end_us;   // by when it is over, whatever the keys do
    double speed;
    SongSection section;
    bool cuts_song_short; // it ends long before its song does
    bool counts;          // as a score: it is no practice
} SessionGame;

struct GameClass {
    size_t size;        // of the game's struct
    double setup_share; // of the loading bar

    // Starts what has to be loaded, and sets `setup`.
    void (*open)(SessionGame *game);
    void (*close)(SessionGame *game);
    // Optional, once a frame until the attempt ends. True if it has just been set up, or set up
    // anew, as when a stage's file is saved.
    bool (*poll)(SessionGame *game, bool is_running);

    // Readies an attempt, at its start.
    void (*begin)(SessionGame *game);
    // Goes back to the start of this one.
    void (*rewind)(SessionGame *game);
    // Optional. Adds the SongCues that its keys are known to sound.
    void (*add_cues)(const SessionGame *game, GArray *cues);

    // Optional, for a game whose live keys cannot wait for a frame. It gets them in place of `key`,
    // on any thread, and is told whenever the track moves on, starts, pauses or fades.
    void (*live_key)(SessionGame *game, Key key, bool down, int64_t system_us);
    void (*follow_track)(SessionGame *game);
    // Optional. In the middle of an attempt `keys` has become NULL, or has been put back: live keys
    // go on from the game as it stands, or come no more.
    void (*change_hands)(SessionGame *game);

    void (*key)(SessionGame *game, KeyEvent event);
    void (*advance)(SessionGame *game, int64_t time_us);
    // Whether it has come to an end before `end_us`.
    bool (*is_over)(const SessionGame *game);

    // Tells the recorder what is being played, so that it can find the bests.
    void (*describe)(const SessionGame *game, Recorder *recorder);
    // Gives it the result as it stands, and the replay. False if that is not worth keeping.
    bool (*finish)(const SessionGame *game, Recorder *recorder);

    // Optional, for a game that takes long to play again from its start. A checkpoint is its whole
    // state, or NULL if that is too large to keep.
    void *(*checkpoint_new)(const SessionGame *game);
    void (*checkpoint_restore)(SessionGame *game, const void *checkpoint);
    void (*checkpoint_free)(void *checkpoint);
};

static inline const KeyEvent *key_events(const GArray *keys) {
    return (const KeyEvent *)(const void *)keys->data;
}
