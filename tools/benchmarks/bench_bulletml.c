// Our BulletML interpreter beside libbulletml, on patterns whose bullets run scripts in most steps.
// Both sides move every bullet and test it against the target with the same arithmetic, so that
// only the interpreters differ. Their results must agree.
#include "benchmarks/bench.h"
#include "shmup/bulletml/facing.h"
#include "shmup/bulletml/trial.h"
#include "support/support.h"

#include <math.h>

static const char WHAT[] = "Script-heavy BulletML, 50 emitters";

#ifdef HAVE_LIBBULLETML

static const BulletmlTrial TRIAL = {
    .steps = 300, .emitters = 50, .rank = 0.5, .rand = 0.5, .target_y = 200};

// Outside patterns whose bullets have a script at work in 72% to 100% of their steps.
static const struct {
    const char *name, *file;
} PATTERNS[] = {
    {"homing lasers", "samples/[G_DARIUS]_homing_laser.xml"},
    {"rockets that fire", "samples/[Progear]_round_4_boss_fast_rocket.xml"},
    {"curving spirals", "noiz2sa/boss/[daiouzyou]_hibati_2_2_b.xml"},
};

// libbulletml's C interface, which it declares only for the D language.
void *BulletMLParserTinyXML_new(const char *path);
void BulletMLParserTinyXML_parse(void *parser);
void BulletMLParserTinyXML_delete(void *parser);
void *BulletMLRunner_new_parser(void *parser);
void *BulletMLRunner_new_state(void *state);
void BulletMLRunner_delete(void *runner);
void BulletMLRunner_run(void *runner);
bool BulletMLRunner_isEnd(void *runner);

typedef struct {
    double x, y, direction, speed, ax, ay;
    Facing facing;
    void *runner;
    bool vanished;
} PeerBullet;

// Its callbacks carry no pointer of ours, so what they need is here.
static struct {
    PeerBullet *running;
    GArray *newborn;
    int step;
} peer;

static void *connect_runner(void *runner);

static void peer_turn(PeerBullet *bullet, double direction) {
    bullet->direction = direction;
    facing_turn_to(&bullet->facing, direction);
}

static void peer_fire(void *runner, double direction, double speed) {
    PeerBullet bullet = {
        peer.running->x, peer.running->y, direction, speed, .facing = facing_new(direction),
        .runner = runner};
    g_array_append_val(peer.newborn, bullet);
}

static double peer_aim(void) {
    double radians = atan2(TRIAL.target_x - peer.running->x, peer.running->y - TRIAL.target_y);
    return maths_degrees(radians) + (radians < 0 ? 360 : 0);
}

// Each callback's type, name, parameters and body.
// clang-format off
#define PEER_CALLBACKS(X)                                                                         \
    X(double, getBulletDirection, (void *r), return peer.running->direction)                      \
    X(double, getAimDirection, (void *r), return peer_aim())                                      \
    X(double, getBulletSpeed, (void *r), return peer.running->speed)                              \
    X(double, getBulletSpeedX, (void *r), return peer.running->ax)                                \
    X(double, getBulletSpeedY, (void *r), return peer.running->ay)                                \
    X(double, getDefaultSpeed, (void *r), return 1)                                               \
    X(double, getRank, (void *r), return TRIAL.rank)                                              \
    X(double, getRand, (void *r), return TRIAL.rand)                                              \
    X(int, getTurn, (void *r), return peer.step)                                                  \
    X(void, doVanish, (void *r), peer.running->vanished = true)                                   \
    X(void, doChangeDirection, (void *r, double to), peer_turn(peer.running, to))                 \
    X(void, doChangeSpeed, (void *r, double to), peer.running->speed = to)                        \
    X(void, doAccelX, (void *r, double to), peer.running->ax = to)                                \
    X(void, doAccelY, (void *r, double to), peer.running->ay = to)                                \
    X(void, createSimpleBullet, (void *r, double way, double speed), peer_fire(NULL, way, speed)) \
    X(void, createBullet, (void *r, void *state, double way, double speed),                       \
      peer_fire(connect_runner(BulletMLRunner_new_state(state)), way, speed))

// NOLINTBEGIN(bugprone-macro-parentheses)
#define DEFINE(type, name, parameters, body)                                  \
    void BulletMLRunner_set_##name(void *runner, type (*callback) parameters); \
    static type name parameters { body; }
// NOLINTEND(bugprone-macro-parentheses)
#define CONNECT(type, name, parameters, body) BulletMLRunner_set_##name(runner, name);

PEER_CALLBACKS(DEFINE)

static void *connect_runner(void *runner) {
    PEER_CALLBACKS(CONNECT)
    return runner;
}
// clang-format on

typedef struct {
    void *parser;
    BulletmlProgram *program;
    BulletmlOutcome ours, theirs;
} Race;

static void peer_step_bullets(GArray *bullets, BulletmlOutcome *outcome) {
    for (guint i = bullets->len; i-- > 0;) {
        PeerBullet *bullet = peer.running = &g_array_index(bullets, PeerBullet, i);
        if (bullet->runner != NULL) {
            BulletMLRunner_run(bullet->runner);
            if (bullet->vanished || BulletMLRunner_isEnd(bullet->runner))
                g_clear_pointer(&bullet->runner, BulletMLRunner_delete);
        }
        if (bullet->vanished) {
            g_array_remove_index_fast(bullets, i);
            continue;
        }
        bullet->x += bullet->speed * bullet->facing.sine + bullet->ax;
        bullet->y += bullet->ay - bullet->speed * bullet->facing.cosine;
        double dx = bullet->x - TRIAL.target_x;
        double dy = bullet->y - TRIAL.target_y;
        outcome->touches += dx * dx + dy * dy < BULLETML_TOUCH_RADIUS * BULLETML_TOUCH_RADIUS;
    }
}

static void peer_clear(void *bullet) {
    g_clear_pointer(&((PeerBullet *)bullet)->runner, BulletMLRunner_delete);
}

static void run_theirs(void *data) {
    Race *race = data;
    g_autoptr(GArray) emitters = g_array_new(false, false, sizeof(PeerBullet));
    g_autoptr(GArray) bullets = g_array_new(false, false, sizeof(PeerBullet));
    g_autoptr(GArray) newborn = peer.newborn = g_array_new(false, false, sizeof(PeerBullet));
    g_array_set_clear_func(emitters, peer_clear);
    g_array_set_clear_func(bullets, peer_clear);
    for (int i = 0; i < TRIAL.emitters; i++) {
        PeerBullet emitter = {.direction = 180, .speed = 1};
        emitter.runner = connect_runner(BulletMLRunner_new_parser(race->parser));
        g_array_append_val(emitters, emitter);
    }
    race->theirs = (BulletmlOutcome){0};
    for (peer.step = 0; peer.step < TRIAL.steps; peer.step++) {
        for (guint i = 0; i < emitters->len; i++) {
            peer.running = &g_array_index(emitters, PeerBullet, i);
            if (!peer.running->vanished)
                BulletMLRunner_run(peer.running->runner);
        }
        peer_step_bullets(bullets, &race->theirs);
        race->theirs.fired += newborn->len;
        g_array_append_vals(bullets, newborn->data, newborn->len);
        g_array_set_size(newborn, 0);
    }
    race->theirs.alive = bullets->len;
    for (guint i = 0; i < bullets->len; i++)
        race->theirs.mean_y += g_array_index(bullets, PeerBullet, i).y / bullets->len;
}

static void run_ours(void *data) {
    Race *race = data;
    g_assert_true(bulletml_try(race->program, &TRIAL, &race->ours, NULL));
}

static void report_pattern(const char *name, const char *path) {
    enum { RUNS = 5 };
    g_autoptr(BulletmlProgram) program = bulletml_load(path, NULL);
    Race race = {.parser = BulletMLParserTinyXML_new(path), .program = program};
    BulletMLParserTinyXML_parse(race.parser);
    double ours_ms = INFINITY;
    double theirs_ms = INFINITY;
    for (int run = 0; run < RUNS; run++) { // in turns, so that a busy spell slows both
        ours_ms = fmin(ours_ms, 1000 * bench_best_of(2, run_ours, &race));
        theirs_ms = fmin(theirs_ms, 1000 * bench_best_of(2, run_theirs, &race));
    }
    BulletMLParserTinyXML_delete(race.parser);
    g_assert_cmpint(race.ours.fired, ==, race.theirs.fired);
    g_assert_cmpint(race.ours.alive, ==, race.theirs.alive);
    g_assert_cmpfloat_with_epsilon(race.ours.mean_y, race.theirs.mean_y, 0.01);
    g_autofree char *what = g_strdup_printf("%s: %s", WHAT, name);
    bench_report((BenchRow){.what = what,
                            .unit = "ms",
                            .measured = ours_ms,
                            .baseline_name = "libbulletml",
                            .baseline = theirs_ms,
                            .goal = BENCH_SPEEDUP_AT_LEAST,
                            .target = 4});
}

int main(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(PATTERNS); i++) {
        g_autofree char *name = g_build_filename("data/bulletml", PATTERNS[i].file, NULL);
        g_autofree char *path = support_shared_path(name);
        if (path == NULL) {
            bench_skip(WHAT, "the outside patterns are absent");
            return 0;
        }
        report_pattern(PATTERNS[i].name, path);
    }
    return 0;
}

#else

int main(void) {
    bench_skip(WHAT, "libbulletml is not installed");
    return 0;
}

#endif
