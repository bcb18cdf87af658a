// The BulletML compiler and machine, by the shots that small patterns fire.
#include "base/limits.h"
#include "shmup/bulletml/trial.h"
#include "shmup/shmup.h"
#include "support/support.h"

#include <string.h>

#define TOP(commands) "<bulletml><action label='top'>" commands "</action>"
#define END "</bulletml>"
#define SHOT(direction, speed) "<fire>" direction speed "<bullet/></fire>"
#define DIRECTION(type, value) "<direction type='" type "'>" value "</direction>"
#define SPEED(type, value) "<speed type='" type "'>" value "</speed>"
#define AT_SPEED(value) SHOT("", SPEED("absolute", value))
#define REPEAT(times, commands) \
    "<repeat><times>" times "</times><action>" commands "</action></repeat>"
#define WAIT(ticks) "<wait>" ticks "</wait>"
#define AS_OWNER SHOT(DIRECTION("relative", "0"), SPEED("relative", "0"))

static const BulletmlTrial STANDARD = {
    .steps = 300, .emitters = 1, .rank = 0.5, .rand = 0.5, .target_y = 200};

// Bodies that never move, with the target to their right: aim is 90.
typedef struct {
    BulletmlMachine *machine;
    GArray *shots;
    GString *log;
    int tick;
} Range;

static void note_shot(void *user, const BulletmlShot *shot) {
    Range *range = user;
    g_string_append_printf(range->log, "%d:%g/%g ", range->tick, shot->direction, shot->speed);
    g_array_append_vals(range->shots, shot, 1);
}

static void run_range(Range *range, int ticks) {
    BulletmlWorld world = {.target_x = 100, .fire = note_shot, .user = range};
    for (int end = range->tick + ticks; range->tick < end; range->tick++) {
        for (guint i = 0, count = range->shots->len; i < count; i++) {
            BulletmlShot shot = g_array_index(range->shots, BulletmlShot, i);
            BulletmlBody body = {.direction = shot.direction, .speed = shot.speed};
            if (shot.script != BULLETML_NO_SCRIPT &&
                bulletml_tick(range->machine, shot.script, &body, &world) != BULLETML_RUNNING) {
                bulletml_release(range->machine, shot.script);
                shot.script = BULLETML_NO_SCRIPT;
            }
            g_array_index(range->shots, BulletmlShot, i) =
                (BulletmlShot){0, 0, body.direction, body.speed, shot.script};
        }
    }
}

static Range start_range(const BulletmlProgram *program, uint64_t key) {
    Range range = {bulletml_machine_new(), g_array_new(false, false, sizeof(BulletmlShot)),
                   g_string_new(""), 0};
    BulletmlShot emitter = {0, 0, 180, 1, bulletml_start(range.machine, program, 0.25, key)};
    g_array_append_val(range.shots, emitter);
    return range;
}

static char *finish_range(Range *range, int ticks) {
    run_range(range, ticks);
    bulletml_machine_free(range->machine);
    g_array_unref(range->shots);
    return g_strchomp(g_string_free(range->log, false));
}

static BulletmlProgram *compile_clean(const char *text) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    BulletmlProgram *program = bulletml_parse("p.xml", text, diagnostics);
    g_autofree char *messages = diagnostics_format(diagnostics);
    g_assert_cmpstr(messages, ==, "");
    return program;
}

// `expected` is "tick:direction/speed" for each shot of the first 20 ticks.
static void assert_fires(const char *text, const char *expected) {
    g_autoptr(BulletmlProgram) program = compile_clean(text);
    Range range = start_range(program, 0);
    g_autofree char *log = finish_range(&range, 20);
    g_assert_cmpstr(log, ==, expected);
}

// The patterns below are laid out as XML is.
// clang-format off

static void test_formulas(void) {
    assert_fires(TOP(AT_SPEED("1+2*3-4/8")
                     AT_SPEED("-(1 - $RANK)*-4")
                     AT_SPEED("8/2/2-.5-$7")
                     AT_SPEED("1/0")
                     AT_SPEED("0/($1-1)")) END,
                 "0:90/6.5 0:90/3 0:90/0.5 0:90/1e+09 0:90/0");
}

static void test_directions_and_speeds(void) {
    assert_fires(TOP(SHOT("", "")
                     SHOT("<direction>10</direction>", "<speed>2</speed>")
                     SHOT(DIRECTION("absolute", "-10"), SPEED("relative", "2"))
                     SHOT(DIRECTION("sequence", "370"), SPEED("sequence", "1"))
                     SHOT(DIRECTION("relative", "5"), "")) END,
                 "0:90/1 0:100/2 0:350/3 0:360/4 0:185/1");
    // The first of a sequence ignores its value.
    assert_fires(TOP(REPEAT("2", SHOT(DIRECTION("sequence", "7"), SPEED("sequence", "7")))) END,
                 "0:90/1 0:97/8");
    // A bullet's sequence adds to its fire's value or, with none there, to the previous shot's.
    assert_fires(TOP("<fire><speed>3</speed><bulletRef label='b'/></fire>"
                     "<fire><bulletRef label='b'/></fire>")
                 "<bullet label='b'>" SPEED("sequence", "2") "</bullet>" END,
                 "0:90/5 0:90/7");
    assert_fires("<bulletml type='horizontal'>"
                 "<action label='top'>" SHOT(DIRECTION("absolute", "0"), "") "</action>" END,
                 "0:270/1");
}

static void test_time(void) {
    assert_fires(TOP(AT_SPEED("1") WAIT("0.9") AT_SPEED("2") WAIT("2.9") AT_SPEED("3")) END,
                 "0:90/1 0:90/2 2:90/3");
    assert_fires(TOP(REPEAT("0", AT_SPEED("1")) REPEAT("2.9", WAIT("1") AT_SPEED("2"))) END,
                 "0:90/1 1:90/2 2:90/2");
    assert_fires(TOP("<vanish/>" AT_SPEED("1") WAIT("1") AT_SPEED("2")) END, "0:90/1");
    assert_fires(TOP(WAIT("3") AT_SPEED("1")) "<action label='top2'>" AT_SPEED("2") "</action>" END,
                 "0:90/2 3:90/1");
}

static void test_actions_of_a_bullet(void) {
    // Inline ones go first. Each starts a tick after the last, and the clock stays behind.
    assert_fires(TOP("<fire><bullet>"
                         "<actionRef label='a'/>"
                         "<action>" AT_SPEED("2") "</action>"
                         "<action>" AT_SPEED("3") WAIT("1") AT_SPEED("4") WAIT("3") "</action>"
                     "</bullet></fire>")
                 "<action label='a'>" AT_SPEED("5") "</action>" END,
                 "0:90/1 1:90/2 2:90/3 2:90/4 5:90/5");
}

static void test_changes(void) {
    assert_fires(TOP("<changeDirection><term>4</term>" DIRECTION("absolute", "100")
                     "</changeDirection>"
                     "<changeSpeed><term>2</term>" SPEED("sequence", "1") "</changeSpeed>"
                     REPEAT("4", AS_OWNER WAIT("1"))
                     WAIT("5") AS_OWNER) END,
                 "0:180/1 1:160/2 2:140/3 3:120/3 9:100/3");

    g_autoptr(BulletmlProgram) program = compile_clean(
        "<bulletml type='horizontal'><action label='top'><fire><speed>0</speed><bullet><action>"
        "<accel><term>2</term><horizontal>2</horizontal><vertical type='sequence'>2</vertical>"
        "</accel></action></bullet></fire></action>" END);
    BulletmlTrial trial = STANDARD;
    trial.steps = 5;
    BulletmlOutcome outcome = {0};
    g_assert_true(bulletml_try(program, &trial, &outcome, NULL));
    g_assert_cmpfloat(outcome.mean_x, ==, 0 + 2 + 4 + 4);
    g_assert_cmpfloat(outcome.mean_y, ==, 0 - 1 - 2 - 2);
}

static void test_parameters(void) {
    assert_fires(TOP("<actionRef label='a'><param>4</param><param>5</param></actionRef>"
                     AT_SPEED("$1"))
                 "<action label='a'>"
                     "<fireRef label='a'><param>$2*2</param></fireRef>"
                     AT_SPEED("$1")
                 "</action>"
                 "<fire label='a'>"
                     "<speed>$1+$2</speed><bullet><action>" AT_SPEED("$1") "</action></bullet>"
                 "</fire>" END,
                 "0:90/11 0:90/4 0:90/1 1:90/10");
}

static void test_an_action_may_go_round_for_ever(void) {
    g_autoptr(BulletmlProgram) program =
        compile_clean(TOP(AT_SPEED("1") WAIT("1") "<actionRef label='top'/>") END);
    BulletmlTrial trial = STANDARD;
    trial.steps = 2 * LIMIT_BULLETML_DEPTH;
    BulletmlOutcome outcome = {0};
    g_assert_true(bulletml_try(program, &trial, &outcome, NULL));
    g_assert_cmpint(outcome.fired, ==, trial.steps);
}

static const char SPRAY[] =
    TOP(REPEAT("3", "<fire><speed>$rand</speed><bullet><action>"
                        REPEAT("3", WAIT("2") AT_SPEED("$rand"))
                    "</action></bullet></fire>" WAIT("1"))) END;

static void test_copies_run_alike(void) {
    g_autoptr(BulletmlProgram) program = compile_clean(SPRAY);
    Range first = start_range(program, 1);
    Range other_seed = start_range(program, 2);
    Range copy = start_range(program, 3);
    run_range(&first, 4);
    bulletml_machine_copy(copy.machine, first.machine);
    g_array_append_vals(g_array_set_size(copy.shots, 0), first.shots->data, first.shots->len);
    g_string_assign(copy.log, first.log->str);
    copy.tick = first.tick;

    g_autofree char *expected = finish_range(&first, 20);
    g_autofree char *found = finish_range(&copy, 20);
    g_autofree char *different = finish_range(&other_seed, 24);
    g_assert_cmpstr(found, ==, expected);
    g_assert_cmpstr(different, !=, expected);
}

static void test_removing_a_bullet_changes_no_other(void) {
    g_autoptr(BulletmlProgram) program = compile_clean(SPRAY);
    Range whole = start_range(program, 1);
    Range thinned = start_range(program, 1);
    run_range(&thinned, 1);
    BulletmlShot *first_bullet = &g_array_index(thinned.shots, BulletmlShot, 1);
    bulletml_release(thinned.machine, first_bullet->script);
    first_bullet->script = BULLETML_NO_SCRIPT;

    g_autofree char *all = finish_range(&whole, 20);
    g_autofree char *fewer = finish_range(&thinned, 19);
    g_auto(GStrv) shots = g_strsplit(fewer, " ", -1);
    g_assert_cmpuint(g_strv_length(shots), ==, 3 + 2 * 3);
    for (char **shot = shots; *shot != NULL; shot++)
        assert_contains(all, *shot);
}

static void test_knows_whether_it_aims(void) {
    g_autoptr(BulletmlProgram) fixed = compile_clean(TOP(SHOT(DIRECTION("absolute", "0"), "")) END);
    g_autoptr(BulletmlProgram) unsaid = compile_clean(TOP(SHOT("", "")) END);
    g_autoptr(BulletmlProgram) run = compile_clean(TOP(SHOT(DIRECTION("sequence", "1"), "")) END);
    g_assert_false(bulletml_program_aims(fixed));
    g_assert_true(bulletml_program_aims(unsaid));
    g_assert_true(bulletml_program_aims(run));
}

static void test_faults_are_named(void) {
    static const char *const CASES[][2] = {
        {"<map/>", "p.xml:1:1: error: this is not BulletML"},
        {"<bulletml/>", "no <action> has a label that starts with 'top'"},
        {TOP("\n <wiat>1</wiat>") END, "p.xml:2:2: error: <wiat> is not something that an action "
                                       "can do; did you mean 'wait'?"},
        {TOP("<actionRef label='tpo'/>") END,
         "no <action> has the label 'tpo'; did you mean 'top'"},
        {TOP("<fire/>") END, "<fire> needs a <bullet> or a <bulletRef>"},
        {TOP("<changeSpeed><speed>1</speed></changeSpeed>") END, "<changeSpeed> needs a <term>"},
        {TOP(SHOT(DIRECTION("up", "1"), "")) END, "type must be one of aim, absolute"},
        {TOP(WAIT("5 % 2")) END, "in <wait>, expected + - * or / at '% 2'"},
        {TOP(WAIT("(1")) END, "<wait> ends where ')' is expected"},
        {TOP(WAIT("$10")) END, "expected a number, $rank, $rand or $1 to $9 at '$10'"},
        {TOP(REPEAT("999999999", WAIT("0.5"))) END, "error: the pattern loops without waiting"},
        {TOP("<actionRef label='top'/>") END, "error: the pattern loops without waiting"},
        {TOP("<actionRef label='top'/><vanish/>") END, "nested past the limit of 1000"},
        {TOP(REPEAT("999", REPEAT("999", SHOT("", "")) WAIT("1"))) END,
         "p.xml: error: the pattern passes the limit of 131072 bullets in step 132"},
        {TOP(REPEAT("999", "<fire><bullet><action>"
                               REPEAT("999", REPEAT("9999", "") WAIT("1"))
                           "</action></bullet></fire>")) END,
         "too many bullets loop without waiting"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Diagnostics) diagnostics = diagnostics_new();
        g_autoptr(BulletmlProgram) program = bulletml_parse("p.xml", CASES[i][0], diagnostics);
        BulletmlOutcome outcome = {0};
        g_assert_false(program != NULL && bulletml_try(program, &STANDARD, &outcome, diagnostics));
        g_autofree char *messages = diagnostics_format(diagnostics);
        assert_contains(messages, CASES[i][1]);
    }
}

// clang-format on

static void check_real_pattern(const char *folder, const char *row) {
    enum { FILE_NAME, FIRED, ALIVE, MEAN_X, MEAN_Y, MEAN_DISTANCE, MEAN_ABS_X, STABLE };
    g_auto(GStrv) fields = g_strsplit(row, "\t", -1);
    g_autofree char *path = g_build_filename(folder, fields[FILE_NAME], NULL);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(BulletmlProgram) program = bulletml_load(path, diagnostics);
    g_autofree char *messages = diagnostics_format(diagnostics);
    g_test_message("%s %s", fields[FILE_NAME], messages);
    g_assert_nonnull(program);
    BulletmlOutcome outcome = {0};
    g_assert_true(bulletml_try(program, &STANDARD, &outcome, NULL));
    const double found[] = {
        [FIRED] = (double)outcome.fired,
        [ALIVE] = (double)outcome.alive,
        [MEAN_X] = outcome.mean_x,
        [MEAN_Y] = outcome.mean_y,
        [MEAN_DISTANCE] = outcome.mean_distance,
        [MEAN_ABS_X] = outcome.mean_abs_x,
    };
    for (int field = FIRED; field < STABLE; field++) {
        // An unstable pattern has a turn of exactly 180 degrees, which may go either way.
        if (field != MEAN_X || fields[STABLE][0] == '1')
            g_assert_cmpfloat_with_epsilon(found[field], g_ascii_strtod(fields[field], NULL), 0.01);
    }
}

static void test_real_patterns(void) {
    g_autofree char *folder = NULL;
    g_auto(GStrv) rows = support_shared_table("data/bulletml/expected.tsv", &folder);
    if (rows == NULL)
        return;
    for (char **row = rows + 1; *row != NULL; row++)
        check_real_pattern(folder, *row);
}

// The bullets that a cannon has fired from a BulletML file after some beats of a chart's tempo.
static ShmupResult fire_from_cannon(const char *pattern, int bpm, double beats,
                                    Diagnostics *diagnostics) {
    g_free(support_write("patterns/p.xml", pattern));
    g_autofree char *path = support_write(
        "s.stage", "Stage s { chart = \"c.bms\" Wave { from = 0 to = 16 entity = gun } }\n"
                   "Entity gun { Cannon c { onBeats = (4) bulletml = \"patterns/p.xml\" } }\n");
    g_autofree char *bms = g_strdup_printf("#BPM %d\n#00511:01\n", bpm);
    g_autoptr(Chart) chart = chart_parse("c.bms", bms, strlen(bms), NULL, NULL, NULL);
    g_autoptr(Stage) stage = stage_load(path, diagnostics);
    g_autofree char *messages = diagnostics_format(diagnostics);
    g_assert_cmpstr(messages, ==, "");
    g_autoptr(StagePlan) plan = stage_plan_new(stage, chart, DIFFICULTY_STANDARD, 0, diagnostics);
    g_autoptr(Shmup) shmup = shmup_new(plan, &(ShmupOptions){.no_fail = true});
    shmup_advance(shmup, seconds_to_us(beats * 60 / bpm));
    shmup_report_failure(shmup, diagnostics);
    return shmup_result(shmup);
}

static void test_a_cannon_fires_it_on_the_beat(void) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    const char *each_beat = TOP(REPEAT("99", SHOT("", "") WAIT("30"))) END;
    for (int bpm = 80; bpm <= 240; bpm += 45) {
        g_assert_cmpint(fire_from_cannon(each_beat, bpm, 6.9, diagnostics).bullets_fired, ==, 3);
        g_assert_cmpint(fire_from_cannon(each_beat, bpm, 7.1, diagnostics).bullets_fired, ==, 4);
    }
    fire_from_cannon(TOP("\n<actionRef label='top'/>") END, 120, 8, diagnostics);
    g_autofree char *messages = diagnostics_format(diagnostics);
    assert_contains(messages, "p.xml:2:1: error: the pattern loops without waiting");
}

static void test_command(void) {
    g_autofree char *path = support_write("p.xml", TOP(AT_SPEED("$rank+$rand")) END);
    g_autoptr(ProgramRun) run = support_run("pattern", "run", path, "--steps", "11", "--rank", "1",
                                            "--rand", "0.5", "--target", "-30,0", "--json", NULL);
    g_assert_cmpint(run->status, ==, 0);
    g_assert_cmpfloat(support_number(run, "fired"), ==, 1);
    g_assert_cmpfloat(support_number(run, "mean_x"), ==, -15);
    g_assert_cmpfloat(support_number(run, "mean_dist"), ==, 15);

    g_autoptr(ProgramRun) misused = support_run("pattern", "run", path, "--target", "3", NULL);
    g_assert_cmpint(misused->status, ==, 2);
    g_autoptr(ProgramRun) absent = support_run("pattern", "run", "absent.xml", NULL);
    g_assert_cmpint(absent->status, ==, 1);
    assert_contains(absent->err, "absent.xml: error: ");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/bulletml/formulas", test_formulas);
    g_test_add_func("/bulletml/directions-and-speeds", test_directions_and_speeds);
    g_test_add_func("/bulletml/time", test_time);
    g_test_add_func("/bulletml/actions-of-a-bullet", test_actions_of_a_bullet);
    g_test_add_func("/bulletml/changes", test_changes);
    g_test_add_func("/bulletml/parameters", test_parameters);
    g_test_add_func("/bulletml/round-for-ever", test_an_action_may_go_round_for_ever);
    g_test_add_func("/bulletml/copies-run-alike", test_copies_run_alike);
    g_test_add_func("/bulletml/removing-a-bullet", test_removing_a_bullet_changes_no_other);
    g_test_add_func("/bulletml/knows-whether-it-aims", test_knows_whether_it_aims);
    g_test_add_func("/bulletml/faults-are-named", test_faults_are_named);
    g_test_add_func("/bulletml/real-patterns", test_real_patterns);
    g_test_add_func("/bulletml/fired-by-a-cannon", test_a_cannon_fires_it_on_the_beat);
    g_test_add_func("/bulletml/command", test_command);
    return g_test_run();
}
