// BulletML, with the meaning that libbulletml 0.0.6 gives it.
//
// A file compiles to a BulletmlProgram, which never changes. A BulletmlMachine holds the running
// scripts of any number of programs. The caller owns the bullets: it moves them, and for each one
// that has a script it calls bulletml_tick() before the move. Each script counts its own ticks, so
// ticking more or less often scales every wait, and draws its own random numbers, so removing one
// bullet changes no other. The same calls give the same bits on every machine.
//
// Directions are degrees clockwise from up, with y down; speeds are per tick.
#pragma once

#include "base/diagnostics.h"

#include <stdint.h>

typedef struct BulletmlProgram BulletmlProgram;

// These return NULL after adding the errors to `diagnostics`. `text` is UTF-8, and `path` names it.
BulletmlProgram *bulletml_load(const char *path, Diagnostics *diagnostics);
BulletmlProgram *bulletml_parse(const char *path, const char *text, Diagnostics *diagnostics);
void bulletml_program_free(BulletmlProgram *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BulletmlProgram, bulletml_program_free)

// Whether anything in it can depend on where the target is.
bool bulletml_program_aims(const BulletmlProgram *program);

// An emitter's or a bullet's script. A handle is used again after bulletml_release().
typedef uint32_t BulletmlScript;
#define BULLETML_NO_SCRIPT 0

// The owner of a script. It moves each tick by (speed sin d + ax, -speed cos d + ay).
typedef struct {
    double x, y; // only read
    double direction, speed;
    double ax, ay; // an extra velocity; 0 at birth
} BulletmlBody;

typedef struct {
    double x, y, direction, speed;
    BulletmlScript script; // the caller's to tick from the next tick on, and to release; or none
} BulletmlShot;

typedef struct {
    double target_x, target_y;
    // May release the shot's script at once, but must not tick any.
    void (*fire)(void *user, const BulletmlShot *shot);
    void *user;
} BulletmlWorld;

typedef enum {
    BULLETML_RUNNING,
    BULLETML_ENDED,    // nothing more will happen: the body flies on as it is
    BULLETML_VANISHED, // remove the body
    BULLETML_FAILED,   // it passed a limit: see bulletml_report_failure()
} BulletmlStatus;

typedef struct BulletmlMachine BulletmlMachine;

BulletmlMachine *bulletml_machine_new(void);
void bulletml_machine_free(BulletmlMachine *machine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BulletmlMachine, bulletml_machine_free)

// Makes `to` the same as `from`, handles included, reusing its memory.
void bulletml_machine_copy(BulletmlMachine *to, const BulletmlMachine *from);
// Makes every $rand this value, for comparing with other interpreters.
void bulletml_machine_fix_rand(BulletmlMachine *machine, double value);

// Starts the program's `top` actions, as one script. It borrows `program`. `rank` is $rank, 0 to 1,
// and `key` seeds $rand, for it and for all that it fires.
BulletmlScript bulletml_start(BulletmlMachine *machine, const BulletmlProgram *program, double rank,
                              uint64_t key);

// Runs one tick. After any status but BULLETML_RUNNING, release the script.
BulletmlStatus bulletml_tick(BulletmlMachine *machine, BulletmlScript script, BulletmlBody *body,
                             const BulletmlWorld *world);

// Runs one tick if the script only waits or changes the body evenly in it, as in most; these need
// neither the world nor the body's place. Otherwise it does nothing, and returns false.
bool bulletml_coast(BulletmlMachine *machine, BulletmlScript script, BulletmlBody *body);

void bulletml_release(BulletmlMachine *machine, BulletmlScript script);

// Adds the cause of the first BULLETML_FAILED, with its file and line.
void bulletml_report_failure(const BulletmlMachine *machine, Diagnostics *diagnostics);
