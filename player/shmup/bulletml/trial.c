#include "shmup/bulletml/trial.h"

#include "base/limits.h"
#include "shmup/bulletml/facing.h"
#include "shmup/bulletml/program.h"

#include <math.h>

// A bullet with no script, or whose script has ended.
typedef struct {
    double x, y, vx, vy;
} Flier;

typedef struct {
    BulletmlBody body;
    Facing facing;
    BulletmlScript script;
} Scripted;

typedef struct {
    BulletmlMachine *machine;
    BulletmlWorld world;
    GArray *emitters, *scripted; // Scripted
    GArray *fliers;
    GArray *newborn; // BulletmlShot
    BulletmlOutcome outcome;
    bool failed, too_many;
} Field;

static void on_fire(void *user, const BulletmlShot *shot) {
    Field *field = user;
    field->too_many |=
        field->fliers->len + field->scripted->len + field->newborn->len >= LIMIT_BULLETS;
    if (!field->too_many)
        g_array_append_vals(field->newborn, shot, 1);
}

static inline bool touches(const BulletmlWorld *world, double x, double y) {
    double dx = x - world->target_x;
    double dy = y - world->target_y;
    return dx * dx + dy * dy < BULLETML_TOUCH_RADIUS * BULLETML_TOUCH_RADIUS;
}

static inline Flier as_flier(const Scripted *bullet) {
    const BulletmlBody *body = &bullet->body;
    return (Flier){body->x, body->y, body->speed * bullet->facing.sine + body->ax,
                   body->ay - body->speed * bullet->facing.cosine};
}

static inline bool move(const BulletmlWorld *world, Scripted *bullet) {
    Flier flier = as_flier(bullet);
    bullet->body.x = flier.x + flier.vx;
    bullet->body.y = flier.y + flier.vy;
    return touches(world, bullet->body.x, bullet->body.y);
}

static inline BulletmlStatus tick(Field *field, Scripted *owner) {
    BulletmlStatus status =
        bulletml_tick(field->machine, owner->script, &owner->body, &field->world);
    field->failed |= status == BULLETML_FAILED;
    if (status != BULLETML_RUNNING)
        bulletml_release(field->machine, owner->script);
    return status;
}

static void run_emitters(Field *field) {
    for (guint i = field->emitters->len; i-- > 0;) {
        if (tick(field, &g_array_index(field->emitters, Scripted, i)) != BULLETML_RUNNING)
            g_array_remove_index_fast(field->emitters, i);
    }
}

// Backwards, because removing one puts the last in its place.
static void run_scripted(Field *field) {
    for (guint i = field->scripted->len; i-- > 0 && !field->failed && !field->too_many;) {
        Scripted *bullet = &g_array_index(field->scripted, Scripted, i);
        double direction = bullet->body.direction;
        BulletmlStatus status = tick(field, bullet);
        if (bullet->body.direction != direction)
            facing_turn_to(&bullet->facing, bullet->body.direction);
        if (status == BULLETML_RUNNING) {
            field->outcome.touches += move(&field->world, bullet);
            continue;
        }
        Flier flier = as_flier(bullet);
        if (status == BULLETML_ENDED)
            g_array_append_val(field->fliers, flier);
        g_array_remove_index_fast(field->scripted, i);
    }
}

static void move_fliers(Field *field) {
    const BulletmlWorld world = field->world;
    Flier *fliers = (Flier *)(void *)field->fliers->data;
    int64_t touching = 0;
    for (guint i = 0, count = field->fliers->len; i < count; i++) {
        fliers[i].x += fliers[i].vx;
        fliers[i].y += fliers[i].vy;
        touching += touches(&world, fliers[i].x, fliers[i].y);
    }
    field->outcome.touches += touching;
}

static void admit_newborn(Field *field) {
    for (guint i = 0; i < field->newborn->len; i++) {
        BulletmlShot shot = g_array_index(field->newborn, BulletmlShot, i);
        Scripted bullet = {.body = {shot.x, shot.y, shot.direction, shot.speed, 0, 0},
                           .facing = facing_new(shot.direction),
                           .script = shot.script};
        Flier flier = as_flier(&bullet);
        if (shot.script != BULLETML_NO_SCRIPT)
            g_array_append_val(field->scripted, bullet);
        else
            g_array_append_val(field->fliers, flier);
    }
    field->outcome.fired += field->newborn->len;
    g_array_set_size(field->newborn, 0);
}

static void measure(Field *field) {
    for (guint i = 0; i < field->scripted->len; i++) {
        Flier flier = as_flier(&g_array_index(field->scripted, Scripted, i));
        g_array_append_val(field->fliers, flier);
    }
    BulletmlOutcome *outcome = &field->outcome;
    outcome->alive = field->fliers->len;
    for (guint i = 0; i < field->fliers->len; i++) {
        Flier flier = g_array_index(field->fliers, Flier, i);
        outcome->mean_x += flier.x;
        outcome->mean_y += flier.y;
        outcome->mean_distance += sqrt(flier.x * flier.x + flier.y * flier.y);
        outcome->mean_abs_x += fabs(flier.x);
    }
    double count = MAX(field->fliers->len, 1);
    outcome->mean_x /= count;
    outcome->mean_y /= count;
    outcome->mean_distance /= count;
    outcome->mean_abs_x /= count;
}

bool bulletml_try(const BulletmlProgram *program, const BulletmlTrial *trial,
                  BulletmlOutcome *outcome, Diagnostics *diagnostics) {
    g_autoptr(BulletmlMachine) machine = bulletml_machine_new();
    g_autoptr(GArray) emitters = g_array_new(false, false, sizeof(Scripted));
    g_autoptr(GArray) scripted = g_array_new(false, false, sizeof(Scripted));
    g_autoptr(GArray) fliers = g_array_new(false, false, sizeof(Flier));
    g_autoptr(GArray) newborn = g_array_new(false, false, sizeof(BulletmlShot));
    Field field = {.machine = machine,
                   .world = {trial->target_x, trial->target_y, on_fire, &field},
                   .emitters = emitters,
                   .scripted = scripted,
                   .fliers = fliers,
                   .newborn = newborn};
    bulletml_machine_fix_rand(machine, trial->rand);
    for (int i = 0; i < trial->emitters; i++) {
        Scripted emitter = {.body = {.direction = 180, .speed = 1},
                            .script = bulletml_start(machine, program, trial->rank, i)};
        g_array_append_val(emitters, emitter);
    }

    int step = 0;
    for (; step < trial->steps && !field.failed && !field.too_many; step++) {
        run_emitters(&field);
        run_scripted(&field);
        move_fliers(&field);
        admit_newborn(&field);
    }
    if (field.failed)
        bulletml_report_failure(machine, diagnostics);
    else if (field.too_many)
        diagnostics_error(diagnostics, (Place){.file = program->path},
                          "the pattern passes the limit of %d bullets in step %d", LIMIT_BULLETS,
                          step);
    measure(&field);
    *outcome = field.outcome;
    return !field.failed && !field.too_many;
}
