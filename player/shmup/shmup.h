// One run of a stage: a pure function of its plan, its options and timed keys.
// It reads no clock, device or file.
//
// The world moves in fixed steps on song time. The ship's moves are summed from
// the keys' own timestamps, so they are exact to the microsecond. How often
// shmup_advance() is called changes nothing.
#pragma once

#include "base/keys.h"
#include "shmup/striker.h"

// Goes up when the same stage, chart and keys would give another result.
#define SHMUP_RULES_VERSION 2

typedef struct Shmup Shmup;

// All zeros, or NULL in its place, is an ordinary run.
typedef struct {
    bool no_fail;     // play on with no health; `cleared` is then false
    bool is_practice; // start two seconds before `from_beat`, skipping earlier volleys
    double from_beat;
    double to_beat;     // practice ends here; 0 for the stage's end
    int speed_percent;  // of practice, which keeps the timing windows in real time; 0 for 100
    ShipKind ship;      // unless the stage brings its own
    int health_percent; // at the start; 0 for full
    int rules_version;  // that a stored run was flown under; 0 for the latest
} ShmupOptions;

// What a stored run keeps of its options besides no-fail, its ship and its version: NULL, or a text
// to free.
char *shmup_options_text(const ShmupOptions *options);
// Sets the options of a stored run from those, of which the texts may be NULL. False if this
// release does not know them.
bool shmup_options_read(ShmupOptions *options, int rules_version, const char *ship,
                        const char *text);

// Borrows `plan`, which must outlive the run.
Shmup *shmup_new(const StagePlan *plan, const ShmupOptions *options);
void shmup_free(Shmup *shmup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shmup, shmup_free)

// Makes `to` the same run as `from`, reusing its memory. Both have one plan. The
// cost is a copy of what is alive: about 100 bytes a bullet.
void shmup_copy(Shmup *to, const Shmup *from);
size_t shmup_bullet_count(const Shmup *shmup);

// The song time at which this run starts: negative unless it is practice.
int64_t shmup_start_us(const Shmup *shmup);
// And that at which a ship that is alive has finished.
int64_t shmup_end_us(const Shmup *shmup);
// The end of the latest step.
int64_t shmup_time_us(const Shmup *shmup);

// Advances to the event's time, then applies it. Keys that do not fly the ship
// are ignored. Bomb sets off the overdrive instead while that is charged. An event from before the
// latest step or key counts from then instead: the time returned is the one to put in a replay.
int64_t shmup_key(Shmup *shmup, KeyEvent event);

// A copy of its striker as it stands. Under the first rules that has no notes.
Striker shmup_striker(const Shmup *shmup);
// Whether the bomb key would set off the overdrive.
bool shmup_is_charged(const Shmup *shmup);

// Runs every step that ends at or before `time_us`, or until the run is over.
void shmup_advance(Shmup *shmup, int64_t time_us);

// Gives every event in turn, then runs to the end.
void shmup_play(Shmup *shmup, const KeyEvent *events, size_t count);

// The song has ended, the ship is destroyed, or the stage has failed.
bool shmup_is_over(const Shmup *shmup);

// Adds an error to `diagnostics` and returns true if the stage stopped the run:
// it passed the bullet limit, or its BulletML loops without waiting.
bool shmup_report_failure(const Shmup *shmup, Diagnostics *diagnostics);

// What the score is made of.
typedef enum {
    POINTS_NOTES,
    POINTS_STRAYS,  // not above 0
    POINTS_PICKUPS, // gems and gold, and bullets that were bombed
    POINTS_GRAZES,
    POINTS_ENEMIES,
    POINTS_PHASES,
    POINTS_GOALS,
    POINTS_CLEAR, // for the health and bombs that are left
    POINTS_COUNT,
} PointsKind;

enum { SHMUP_HITS_LISTED = 16 };

typedef struct {
    int64_t score;
    int64_t points[POINTS_COUNT]; // their sum is the score
    const char *ship;             // one of SHIP_NAMES, or SHIP_OWN_NAME
    // Of the notes so far, less a little for each hit; of all the notes once the run is over.
    DjRank grade;
    // Failed until it is cleared; then easy or normal by the difficulty, hard with no hit, and
    // full combo, perfect or max if also every note was struck that well.
    Lamp lamp;
    int notes; // in the whole run
    int pgreat, great, good;
    int missed;           // with the BADs, and what a destroyed ship never reached
    int strays;           // strikes that took no note
    int fast, slow;       // GREATs and GOODs that were early, and late
    int64_t error_sum_us; // over PGREATs to GOODs; late is positive
    int pickups;          // gems and gold collected
    int overdrives;
    int goals, goals_met;
    int health_percent; // left, rounded up
    int hits;
    int grazes;
    int kills;
    int bombs;     // used
    bool finished; // it reached the song's end
    bool cleared;  // and never ran out of health, and met its goals
    int64_t bullets_fired;
    int max_chain;    // notes struck in a row; kills, under the first rules
    int beat_actions; // notes struck; presses on the beat, under the first rules
    int phases_broken;
    int bosses_killed;
    int64_t first_hit_us;             // only if there are hits
    Moment hit_at[SHMUP_HITS_LISTED]; // the first of the hits
    char state_hash[17];              // of the run so far, in hex
} ShmupResult;

// The totals so far; final once the run is over.
ShmupResult shmup_result(const Shmup *shmup);
