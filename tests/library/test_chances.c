// The chances against simulated players whose skill is known, on lamps that are kept hidden.
#include "base/hash.h"
#include "base/rng.h"
#include "db/scores/transfer.h"
#include "library/table_store.h"
#include "library_fixture.h"

#include <math.h>

enum { NOW = 1772366400, DAY_S = 86400, NOTES = 1000, FIFTHS = 5, LEVELS = 20 };

// Tables and scores as they are being made up, and then their chances.
typedef struct {
    LibraryConfig *config;
    GStringChunk *texts;
    GArray *plays;
    json_t *rows, *courses;
    GPtrArray *tables;
    Catalog *catalog;
    ScoreSummaries *summaries;
    Chances *chances;
} World;

static World world_new(void) {
    return (World){fixture_config(),
                   g_string_chunk_new(4096),
                   g_array_new(FALSE, FALSE, sizeof(PlayRecord)),
                   json_array(),
                   json_array(),
                   g_ptr_array_new_with_free_func((GDestroyNotify)table_free),
                   .catalog = catalog_new_empty()};
}

static void world_clear(World *world) {
    chances_unref(world->chances);
    score_summaries_free(world->summaries);
    catalog_unref(world->catalog);
    g_ptr_array_unref(world->tables);
    json_decref(world->rows);
    json_decref(world->courses);
    g_array_unref(world->plays);
    g_string_chunk_free(world->texts);
    library_config_free(world->config);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(World, world_clear)

static const char *hash_of(const World *world, int chart) {
    char sha256[SHA256_HEX_SIZE];
    hash_sha256(&chart, sizeof chart, sha256);
    return g_string_chunk_insert_const(world->texts, sha256);
}

static void list(World *world, int chart, const char *level) {
    json_array_append_new(world->rows,
                          json_pack("{ss ss}", "sha256", hash_of(world, chart), "level", level));
}

static void list_at(World *world, int chart, int level) {
    g_autofree char *name = g_strdup_printf("%d", level);
    list(world, chart, name);
}

// Of the charts that have been listed since the last one.
static const Table *add_table(World *world, const char *symbol) {
    json_t *header =
        json_pack("{ss ss sO}", "name", symbol, "symbol", symbol, "course", world->courses);
    g_autofree char *source = g_strconcat("https://tables.example/", symbol, NULL);
    Table *table = table_store_put(world->config, source, header, world->rows, NOW, NULL);
    g_assert_nonnull(table);
    g_ptr_array_add(world->tables, table);
    json_array_clear(world->rows);
    json_decref(header);
    return table;
}

// `goals` is how many it reached: 0 is a fail.
static void play(World *world, int chart, int goals, int bp, int days_ago) {
    PlayRecord record = {
        .uid = hash_of(world, -1 - (int)world->plays->len),
        .played_at = NOW - (int64_t)days_ago * DAY_S,
        .source = SCORE_SOURCE_LIVE,
        .chart = {.sha256 = hash_of(world, chart), .mode = "7k"},
        .rules = "lr2",
        .ln = "ln",
        .lamp = goals > 0 ? GOAL_NAMES[goals - 1] : "failed",
        .ex_score = NOTES,
        .max_ex_score = 2 * NOTES,
        .pgreat = 1,
        .bp = bp,
    };
    g_array_append_val(world->plays, record);
}

static void predict(World *world) {
    g_autofree char *folder = g_uuid_string_random();
    g_autofree char *path = g_build_filename(fixture_path(folder), "scores.db", NULL);
    g_autoptr(ScoreDb) scores = scores_open(path, NULL);
    g_assert_true(scores_add_plays(scores, (PlayRecord *)(void *)world->plays->data,
                                   world->plays->len, NULL));
    world->summaries = scores_load_summaries(scores, NULL);
    world->chances = chances_new(world->catalog, world->tables, world->summaries, NOW);
    const GPtrArray *charts = chances_of_tables(world->chances);
    for (guint i = 0; i < charts->len; i++) {
        const ChartChances *chart = charts->pdata[i];
        for (Goal goal = 0; goal < GOAL_COUNT; goal++) {
            g_assert_cmpfloat(chart->goals[goal], >=, 0);
            g_assert_cmpfloat(chart->goals[goal], <=, goal > 0 ? chart->goals[goal - 1] : 1);
            g_assert_true(goal >= chart_chances_next_goal(chart) || chart->goals[goal] == 1);
        }
    }
}

static const ChartChances *chances_of(const World *world, int chart) {
    return chances_of_entry(world->chances,
                            &(TableEntry){.sha256 = hash_of(world, chart), .md5 = ""});
}

// ---- Simulated players ----

typedef struct {
    double skill, slope; // the level of an even easy clear, and the logits lost in a level
    double gaps[2];      // in levels: from easy to normal, and on to hard
    double quits;        // the share of charts left as failed, whatever their level
    double reach;        // plays only so many levels around its skill; 0 for all
    double (*curve)(double logits); // NULL for the model's own, the logistic one
} Player;

static double logistic(double logits) {
    return 1 / (1 + exp(-logits));
}

static double straight(double logits) {
    return CLAMP(0.5 + logits / 5, 0, 1);
}

static double heavy_tailed(double logits) {
    return 0.5 + atan(logits) / G_PI;
}

static double lopsided(double logits) {
    return exp2(-exp(-logits));
}

// Of a chart that it does not quit.
static double true_chance(Player player, int level, Goal goal) {
    double margin = player.skill - level;
    for (Goal easier = 0; easier < goal; easier++)
        margin -= player.gaps[easier];
    return (player.curve ? player.curve : logistic)(player.slope * margin);
}

static int goals_at(Player player, int level, Rng *rng) {
    double luck = rng_between(rng, 1e-9, 1);
    int goals = 0;
    while (goals < GOAL_COUNT && luck < true_chance(player, level, goals))
        goals++;
    return rng_unit(rng) < player.quits ? 0 : goals;
}

typedef struct {
    double counts[FIFTHS], errors[FIFTHS];
    // Of any one player's fifths, from the true chances. One player's hidden lamps are too few in
    // the middle fifths: there the true chances themselves often miss them by 0.1.
    double worst_bias;
} Calibration;

// Hides half the lamps. Returns the Brier score on those, as a share of the best constants'.
static double try_player(Player player, uint64_t seed, Calibration *calibration, Skill *skill) {
    enum { CHARTS = 40 * LEVELS };
    static const int BPS[] = {90, 45, 33, 18};
    g_auto(World) world = world_new();
    Rng rng = rng_new(seed);
    int hidden[CHARTS];
    for (int chart = 0; chart < CHARTS; chart++) {
        int level = 1 + chart % LEVELS, goals = goals_at(player, level, &rng);
        list_at(&world, chart, level);
        hidden[chart] = chart / LEVELS % 2 ? goals : -1;
        int bp = (int)(BPS[goals] * rng_between(&rng, 0.6, 1.4));
        if (hidden[chart] < 0 && (player.reach == 0 || fabs(level - player.skill) <= player.reach))
            play(&world, chart, goals, bp, (int)rng_below(&rng, 500));
    }
    add_table(&world, "t");
    predict(&world);
    *skill = chances_skill(world.chances);

    double brier = 0, constants = 0, counts[FIFTHS] = {0}, biases[FIFTHS] = {0};
    for (Goal goal = 0; goal < GOAL_COUNT; goal++) {
        double count = 0, clears = 0;
        for (int chart = 0; chart < CHARTS; chart++) {
            if (hidden[chart] < 0)
                continue;
            double chance = chances_of(&world, chart)->goals[goal];
            double error = chance - (hidden[chart] > (int)goal);
            int fifth = MIN((int)(chance * FIFTHS), FIFTHS - 1);
            calibration->counts[fifth]++;
            calibration->errors[fifth] += error;
            counts[fifth]++;
            biases[fifth] += chance - true_chance(player, 1 + chart % LEVELS, goal);
            brier += error * error;
            clears += hidden[chart] > (int)goal;
            count++;
        }
        constants += clears * (1 - clears / count);
    }
    for (int fifth = 0; fifth < FIFTHS; fifth++)
        calibration->worst_bias =
            fmax(calibration->worst_bias, fabs(biases[fifth]) / MAX(counts[fifth], 1));
    return brier / constants;
}

static void test_calibration(void) {
    static const Player PLAYERS[] = {
        {8, 1, .gaps = {1.5, 1.5}},
        {14, 0.6, .gaps = {2, 2}},
        {5, 2, .gaps = {1, 1}},
        {10.5, 20, .gaps = {1, 2}},
        {12, 0.8, .gaps = {0, 0}}, // goes straight for hard
        {11, 1, .gaps = {2, 100}}, // never tries it
        {10, 0.9, {1, 1}, .reach = 3},
        {16, 0.7, .gaps = {1, 3}},
        {9, 0.8, {1, 2}, .curve = straight},
        {11, 1.6, {1, 1}, .curve = heavy_tailed},
        {13, 0.7, {2, 1}, .curve = lopsided},
    };
    Calibration calibration = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(PLAYERS); i++) {
        Skill skill;
        double brier = try_player(PLAYERS[i], i, &calibration, &skill);
        g_test_message("player %zu: Brier %.2f of a constant's, skill %.1f", i, brier,
                       skill.levels[GOAL_EASY]);
        g_assert_cmpfloat(brier, <=, 0.5);
        g_assert_cmpfloat_with_epsilon(skill.levels[GOAL_EASY], PLAYERS[i].skill, 1);
    }
    g_test_message("one player's fifth: off by %.3f at worst", calibration.worst_bias);
    g_assert_cmpfloat(calibration.worst_bias, <=, 0.1);
    for (int fifth = 0; fifth < FIFTHS; fifth++) {
        double off = calibration.errors[fifth] / calibration.counts[fifth];
        g_test_message("fifth %d: off by %+.3f in %.0f", fifth, off, calibration.counts[fifth]);
        g_assert_cmpfloat(calibration.counts[fifth], >=, 200);
        g_assert_cmpfloat(fabs(off), <=, 0.1);
    }
}

static void test_noisy_players(void) {
    Calibration calibration = {0};
    Skill skill;
    g_assert_cmpfloat(try_player((Player){17, 0.4, {1, 1}, .quits = 0.25}, 1, &calibration, &skill),
                      <, 0.95);
    g_assert_cmpfloat(try_player((Player){10, 0.2, {3, 3}, .quits = 0.1}, 2, &calibration, &skill),
                      <, 0.95);
    // Lamps that ignore the levels: the constants here have seen the hidden ones.
    g_assert_cmpfloat(try_player((Player){10, 0, .quits = 0}, 3, &calibration, &skill), <, 1.02);
}

// A real player's lamps lie thinly over several tables, on charts that they chose as within reach.
// So the level says little, and their habits much. Returns the Brier score that hidden lamps would
// give, as a share of that of the player's own rates.
static double try_thin_player(uint64_t seed) {
    enum { CHOSEN_LEVELS = 8, TABLE_SIZE = 100 };
    static const int LAMPS[] = {14, 8, 4, 2};
    g_auto(World) world = world_new();
    Rng rng = rng_new(seed);
    double slope = rng_between(&rng, 0.1, 0.5), ease = rng_between(&rng, 0, 3);
    double gap = rng_between(&rng, 0, 1.2), rates[GOAL_COUNT] = {0};
    Player player = {CHOSEN_LEVELS / 2.0 + ease / slope, slope, .gaps = {gap / slope, gap / slope}};
    for (int table = 0; table < (int)G_N_ELEMENTS(LAMPS); table++) {
        for (int i = 0; i < CHOSEN_LEVELS + LAMPS[table]; i++) {
            int level = i < CHOSEN_LEVELS ? i : (int)rng_below(&rng, CHOSEN_LEVELS);
            list_at(&world, table * TABLE_SIZE + i, level);
            if (i < CHOSEN_LEVELS)
                continue;
            int goals = goals_at(player, level, &rng);
            play(&world, table * TABLE_SIZE + i, goals, SCORE_NONE, (int)rng_below(&rng, 500));
            for (int goal = 0; goal < goals; goal++)
                rates[goal]++;
        }
        add_table(&world, (char[]){(char)('a' + table), 0});
    }
    predict(&world);
    double brier = 0, constant = 0;
    for (int table = 0; table < (int)G_N_ELEMENTS(LAMPS); table++) {
        for (int level = 0; level < CHOSEN_LEVELS; level++) {
            for (Goal goal = 0; goal < GOAL_COUNT; goal++) {
                double truth = true_chance(player, level, goal);
                double chance = chances_of(&world, table * TABLE_SIZE + level)->goals[goal];
                double noise = truth * (1 - truth), rate = rates[goal] / world.plays->len;
                brier += LAMPS[table] * (noise + pow(chance - truth, 2));
                constant += LAMPS[table] * (noise + pow(rate - truth, 2));
            }
        }
    }
    return brier / constant;
}

static void test_thin_players(void) {
    enum { PLAYERS = 24 };
    double mean = 0, worst = 0;
    for (int i = 0; i < PLAYERS; i++) {
        double brier = try_thin_player(i);
        mean += brier / PLAYERS;
        worst = MAX(worst, brier);
    }
    g_test_message("Brier %.3f of a constant's, and %.3f at worst", mean, worst);
    g_assert_cmpfloat(mean, <, 1);
}

// ---- What counts ----

// Of level 10, for a player who has each level's lamps of one skill long ago and of another now.
static double chance_after_change(double old_skill, double new_skill) {
    g_auto(World) world = world_new();
    Rng rng = rng_new(1);
    for (int chart = 0; chart < 21 * LEVELS; chart++) {
        bool is_old = chart / LEVELS % 2;
        Player player = {is_old ? old_skill : new_skill, 1.5, .gaps = {1, 1}};
        list_at(&world, chart, chart % LEVELS);
        if (chart >= LEVELS)
            play(&world, chart, goals_at(player, chart % LEVELS, &rng), SCORE_NONE,
                 is_old ? 900 : 3);
    }
    add_table(&world, "t");
    predict(&world);
    return chances_of(&world, 10)->goals[GOAL_EASY];
}

static void test_recent_plays(void) {
    g_assert_cmpfloat(chance_after_change(6, 14), >, 0.75);
    g_assert_cmpfloat(chance_after_change(14, 6), <, 0.25);
}

static void test_bp(void) {
    enum { CLOSE = 1000, FAR, DIED_EARLY, UNPLAYED };
    g_auto(World) world = world_new();
    for (int chart = 0; chart < 20; chart++) {
        list_at(&world, chart, chart % 2);
        play(&world, chart, chart / 2 % 2, chart / 2 % 2 ? 40 : 80, 0);
    }
    for (int chart = CLOSE; chart <= UNPLAYED; chart++)
        list_at(&world, chart, 1);
    play(&world, CLOSE, 0, 35, 0);
    play(&world, FAR, 0, 150, 0);
    play(&world, DIED_EARLY, 0, 800, 0);
    add_table(&world, "t");
    predict(&world);
    static const int RISING[] = {FAR, DIED_EARLY, UNPLAYED, CLOSE};
    for (size_t i = 1; i < G_N_ELEMENTS(RISING); i++)
        g_assert_cmpfloat(chances_of(&world, RISING[i - 1])->goals[GOAL_EASY], <,
                          chances_of(&world, RISING[i])->goals[GOAL_EASY]);
}

// Each list rises in difficulty. The player clears its first half, and has not played the second
// and the last but one. Levels that are numbers are listed backwards.
static void test_level_names(void) {
    static const struct {
        const char *levels, *skill;
        bool has_numbers;
    } CASES[] = {
        {"-2 -1 0- 0 1 2 3 4", "t0.", true},
        {"10 10+ 11 11+ 12 12+ 13 13+", "t11.", true},
        {"12.1 12.2 12.3 12.4 12.5 12.6 12.7 12.8", "t12.", true},
        {"10 20 30 40 50 60 70 999", "t4", true},
        {"★１ ★２ ★３ ★４ ★５ ★６ ★７ ★８", "t★4.", true},
        {"F E D C B A S SS", "t", false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_auto(World) world = world_new();
        g_auto(GStrv) names = g_strsplit(CASES[i].levels, " ", -1);
        for (int chart = 0; chart < 80; chart++) {
            int rung = CASES[i].has_numbers ? 7 - chart % 8 : chart % 8;
            list(&world, 100 * rung + chart / 8, names[rung]);
            if (rung != 1 && rung != 6)
                play(&world, 100 * rung + chart / 8, rung < 4 ? 3 : 0, SCORE_NONE, 0);
        }
        list(&world, 1000, CASES[i].has_numbers ? "???" : "SS");
        add_table(&world, "t");
        predict(&world);
        g_assert_cmpfloat(chances_of(&world, 100)->goals[GOAL_HARD], >, 0.85);
        g_assert_cmpfloat(chances_of(&world, 600)->goals[GOAL_EASY], <, 0.15);
        g_assert_true(chances_of(&world, 1000)->is_known != CASES[i].has_numbers);
        Skill skill = chances_skill(world.chances);
        g_assert_true(g_str_has_prefix(skill.labels[GOAL_EASY], CASES[i].skill));
    }
}

static void test_tables_apart_and_linked(void) {
    enum { CHARTS = 10 * LEVELS, LINKED = 1000, WEAK = 2000, UNKNOWN = 3000 };
    g_auto(World) world = world_new();
    for (int chart = 0; chart < CHARTS; chart++) {
        list_at(&world, chart, chart % LEVELS);
        if (chart >= 2 * LEVELS)
            play(&world, chart, chart % LEVELS < 10 ? 3 : 0, SCORE_NONE, 0);
    }
    add_table(&world, "main");
    for (int chart = 0; chart < 2 * LEVELS; chart++) { // a level of this one is two of those
        list_at(&world, chart, chart % LEVELS / 2);
        list_at(&world, LINKED + chart, chart % LEVELS / 2);
    }
    add_table(&world, "linked");
    for (int chart = 0; chart < 3 * LEVELS; chart++) {
        list_at(&world, WEAK + chart, chart % LEVELS);
        if (chart >= LEVELS)
            play(&world, WEAK + chart, chart % LEVELS < 3, SCORE_NONE, 0);
    }
    add_table(&world, "double");
    list_at(&world, UNKNOWN, 1);
    list_at(&world, UNKNOWN + 1, 2);
    play(&world, UNKNOWN + 1, 1, SCORE_NONE, 0);
    add_table(&world, "unknown");
    predict(&world);

    g_assert_cmpuint(chances_of_tables(world.chances)->len, ==, CHARTS + 5 * LEVELS + 2);
    g_assert_true(chances_of(&world, LINKED)->is_known);
    g_assert_cmpfloat(chances_of(&world, LINKED + 4)->goals[GOAL_EASY], >, 0.8);
    g_assert_cmpfloat(chances_of(&world, LINKED + 16)->goals[GOAL_EASY], <, 0.2);
    g_assert_cmpfloat(chances_of(&world, 7)->goals[GOAL_EASY], >, 0.8);
    g_assert_cmpfloat(chances_of(&world, WEAK + 7)->goals[GOAL_EASY], <, 0.2);
    g_assert_false(chances_of(&world, UNKNOWN)->is_known);
    g_assert_cmpstr(chances_skill(world.chances).scale, ==, "main");
}

static void test_courses(void) {
    static const int COURSES[][4] = {
        {1, 2, 3, 4}, {1, 2, 3, 10}, {10, 30, 50, 70}, {1, 2, 3, 18}, {1, 2, 3, 999}};
    g_auto(World) world = world_new();
    Rng rng = rng_new(1);
    for (int chart = 0; chart < 20 * LEVELS; chart++) {
        list_at(&world, chart, chart % LEVELS);
        if (chart >= 4 * LEVELS)
            play(&world, chart, goals_at((Player){10, 1, .gaps = {1, 1}}, chart % LEVELS, &rng),
                 SCORE_NONE, 0);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(COURSES); i++) {
        json_t *charts = json_array();
        for (int j = 0; j < 4; j++)
            json_array_append_new(charts,
                                  json_pack("{ss}", "sha256", hash_of(&world, COURSES[i][j])));
        json_array_append_new(world.courses,
                              json_pack("{ss so}", "name", "Course", "charts", charts));
    }
    const Table *table = add_table(&world, "t");
    predict(&world);
    double chances[G_N_ELEMENTS(COURSES)];
    for (size_t i = 0; i < G_N_ELEMENTS(COURSES); i++)
        chances[i] =
            chances_of_course(world.chances, &g_array_index(table->courses, TableCourse, i));
    g_assert_cmpfloat(chances[0], >, 0.85);
    for (int i = 1; i < 4; i++)
        g_assert_cmpfloat(chances[i], <, chances[i - 1]);
    g_assert_cmpfloat(chances[3], <, 0.05);
    g_assert_true(isnan(chances[4]));
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/chances/calibration", test_calibration);
    g_test_add_func("/chances/noisy-players", test_noisy_players);
    g_test_add_func("/chances/thin-players", test_thin_players);
    g_test_add_func("/chances/recent-plays", test_recent_plays);
    g_test_add_func("/chances/bp", test_bp);
    g_test_add_func("/chances/level-names", test_level_names);
    g_test_add_func("/chances/tables-apart-and-linked", test_tables_apart_and_linked);
    g_test_add_func("/chances/courses", test_courses);
    return g_test_run();
}
