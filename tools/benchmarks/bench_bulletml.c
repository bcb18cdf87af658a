// A real stage of BulletML cannons beside the same game on libbulletml, with patterns whose bullets
// run scripts in most steps. Both sides move their bullets and drop those that are lost by the same
// rules. A stage keeps places as floats, so the two agree only nearly.
#include "benchmarks/bench.h"
#include "shmup/bulletml/bulletml.h"
#include "shmup/hazards.h"
#include "shmup/plan/layout.h"
#include "shmup/sim/state.h"
#include "support/support.h"

#include <math.h>

static const char WHAT[] = "A stage of 50 BulletML cannons";

#ifdef HAVE_LIBBULLETML

enum { STEPS = 300, EMITTERS = 50, RUNS = 10 };
enum { SWEEP_INTERVAL = 8, PLAIN_MARGIN = 24, FIRING_MARGIN = 32, SCRIPTED_MARGIN = 240 };
static const double RANK = 0.5, RAND = 0.5;
static const Point MUZZLE = {192, 120}, TARGET = {192, 320};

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
    Point place;
    double direction, speed, ax, ay;
    double sine, cosine; // of the direction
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
    maths_sincos_degrees(direction, &bullet->sine, &bullet->cosine);
}

static void peer_fire(void *runner, double direction, double speed) {
    PeerBullet bullet = {.place = peer.running->place, .speed = speed, .runner = runner};
    peer_turn(&bullet, direction);
    if (is_in_field(bullet.place, (Point){0}, FIRING_MARGIN))
        g_array_append_val(peer.newborn, bullet);
    else if (runner != NULL)
        BulletMLRunner_delete(runner);
}

static double peer_aim(void) {
    Point gap = point_subtract(TARGET, peer.running->place);
    double radians = maths_atan2(gap.x, -gap.y);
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
    X(double, getRank, (void *r), return RANK)                                                    \
    X(double, getRand, (void *r), return RAND)                                                    \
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
    StagePlan *plan;
    double scale;                   // pixels a step at speed 1
    int64_t our_moves, their_moves; // of one bullet by one step
} Race;

static Point peer_velocity(const PeerBullet *bullet) {
    return (Point){bullet->speed * bullet->sine + bullet->ax,
                   bullet->ay - bullet->speed * bullet->cosine};
}

static bool peer_is_lost(const PeerBullet *bullet) {
    Point at = bullet->place, way = peer_velocity(bullet);
    if (is_in_field(at, (Point){0}, PLAIN_MARGIN))
        return false;
    bool is_leaving = (at.x < 0 && way.x <= 0) || (at.x > FIELD_WIDTH && way.x >= 0) ||
                      (at.y < 0 && way.y <= 0) || (at.y > FIELD_HEIGHT && way.y >= 0);
    return !is_in_field(at, (Point){0}, SCRIPTED_MARGIN) || (is_leaving && !bullet->runner);
}

static void peer_step_bullets(GArray *bullets, double scale) {
    for (guint i = bullets->len; i-- > 0;) {
        PeerBullet *bullet = peer.running = &g_array_index(bullets, PeerBullet, i);
        if (bullet->runner != NULL) {
            BulletMLRunner_run(bullet->runner);
            if (BulletMLRunner_isEnd(bullet->runner))
                g_clear_pointer(&bullet->runner, BulletMLRunner_delete);
        }
        if (bullet->vanished || (peer.step % SWEEP_INTERVAL == 0 && peer_is_lost(bullet)))
            g_array_remove_index_fast(bullets, i);
        else
            bullet->place = point_add(bullet->place, point_scale(peer_velocity(bullet), scale));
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
    for (int i = 0; i < EMITTERS; i++) {
        PeerBullet emitter = {.place = MUZZLE, .direction = 180, .speed = 1};
        emitter.runner = connect_runner(BulletMLRunner_new_parser(race->parser));
        g_array_append_val(emitters, emitter);
    }
    race->their_moves = 0;
    for (peer.step = 0; peer.step < STEPS; peer.step++) {
        for (guint i = 0; i < emitters->len; i++) {
            peer.running = &g_array_index(emitters, PeerBullet, i);
            if (!peer.running->vanished)
                BulletMLRunner_run(peer.running->runner);
        }
        peer_step_bullets(bullets, race->scale);
        g_array_append_vals(bullets, newborn->data, newborn->len);
        g_array_set_size(newborn, 0);
        race->their_moves += bullets->len;
    }
}

static void run_ours(void *data) {
    Race *race = data;
    g_autoptr(Shmup) shmup = shmup_new(race->plan, NULL);
    shmup->scripts = bulletml_machine_new();
    bulletml_machine_fix_rand(shmup->scripts, RAND);
    race->our_moves = 0;
    while (shmup->step < STEPS) {
        shmup_step_unmanned(shmup, TARGET);
        race->our_moves += (int64_t)(shmup->bullets.count - shmup->bullets.gone_count);
    }
    g_assert_null(shmup->culprit);
}

// At 120 beats a minute, a script has one tick in each step.
static Stage *stage_of(const char *pattern, Diagnostics *diagnostics) {
    g_autofree char *folder = g_path_get_dirname(pattern);
    g_autofree char *name = g_path_get_basename(pattern);
    g_autoptr(GString) text = g_string_new("Stage s { chart = \"s.bms\"\n");
    for (int i = 0; i < EMITTERS; i++)
        g_string_append_printf(text,
                               "Volley { beat = 0 at = (%g, %g) bulletml = \"%s\" rank = %g }\n",
                               MUZZLE.x, MUZZLE.y, name, RANK);
    g_string_append_c(text, '}');
    return stage_parse("bench", text->str, folder, diagnostics);
}

static void report_pattern(const char *name, const char *path) {
    static const char CHART[] = "#BPM 120\n#03011:01\n";
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Chart) chart = chart_parse("s.bms", CHART, sizeof CHART - 1, NULL, NULL, NULL);
    g_autoptr(Stage) stage = stage_of(path, diagnostics);
    if (stage == NULL)
        g_error("%s", diagnostics_first_error(diagnostics)->message);
    g_autoptr(StagePlan) plan = stage_plan_new(stage, chart, DIFFICULTY_STANDARD, 0, diagnostics);
    const ShotDef *shot = plan_volley(plan, 0)->cannon->shots.items[0];
    Race race = {BulletMLParserTinyXML_new(path), plan, .scale = shot->speed * STEP_S};
    BulletMLParserTinyXML_parse(race.parser);
    BenchTimes times =
        bench_best_of_both(RUNS, (BenchJob){run_ours, &race}, (BenchJob){run_theirs, &race});
    BulletMLParserTinyXML_delete(race.parser);
    g_assert_cmpfloat_with_epsilon((double)race.our_moves / (double)race.their_moves, 1, 0.02);
    g_autofree char *what = g_strdup_printf("%s: %s", WHAT, name);
    bench_report((BenchRow){.what = what,
                            .unit = "ns per bullet-step",
                            .measured = 1e9 * times.measured_s / (double)race.our_moves,
                            .baseline_name = "libbulletml",
                            .baseline = 1e9 * times.baseline_s / (double)race.their_moves,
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
