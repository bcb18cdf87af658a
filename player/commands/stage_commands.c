// The stage author's commands: `stage generate`, `check`, `trace`, `solve`, and `pattern run`.
#include "audio/sound_bank.h"
#include "base/files.h"
#include "base/limits.h"
#include "commands/command.h"
#include "commands/output.h"
#include "commands/output_guard.h"
#include "commands/stage_checksum.h"
#include "commands/stage_source.h"
#include "rules/input_script.h"
#include "shmup/bulletml/trial.h"
#include "shmup/dodge.h"
#include "shmup/map/tile_map.h"
#include "shmup/review.h"
#include "shmup/shmup.h"
#include "shmup/trace.h"
#include "shmup/xml.h"
#include "video/picture.h"

// ---- stage generate ----

static Status run_stage_generate(Invocation *invocation) {
    g_autofree char *output = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "The stage file to write", "OUT.stage"},
        G_OPTION_ENTRY_NULL};
    g_auto(StageFlags) flags = {0};
    if (!stage_flags_parse(invocation, entries, &flags))
        return STATUS_USAGE;
    if (!output)
        return command_usage_error(invocation, "name the file to write with -o OUT.stage");

    const char *path = invocation->arguments[0];
    CommandInputs inputs = {.song = path, .chart_flags = &flags.chart};
    if (!output_guard_allows(invocation, output, WRITES_STAGE, &inputs))
        return STATUS_FAILED;
    ChartOptions chart_options = chart_flags_repeatable(&flags.chart);
    g_autoptr(Chart) chart = command_load_chart(path, &chart_options, invocation->json);
    if (!chart)
        return STATUS_FAILED;
    g_autofree char *chart_name = stage_source_chart_name(output, path);
    GenerateOptions options = {flags.difficulty, flags.seed, .chart_name = chart_name};
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_auto(GeneratedStage) generated = {0};
    if (!stage_generate(chart, &options, &generated, diagnostics)) {
        output_failed_file(path, diagnostics, invocation->json);
        return STATUS_FAILED;
    }
    diagnostics_print(diagnostics, stderr);
    g_autoptr(GError) error = NULL;
    g_autofree char *text = stage_checksum_add(generated.text);
    if (!file_write(output, text, strlen(text), &error))
        return command_fail(output, error);

    g_autoptr(json_t) record =
        json_pack("{so so sI sI si}", "file", output_string(path), "output", output_string(output),
                  "volleys", (json_int_t)stage_plan_info(generated.plan)->volley_count, "thinned",
                  (json_int_t)generated.thinned, "rating", generated.dodge.rating);
    output_record(record, invocation->json);
    return STATUS_DONE;
}

// ---- stage check ----

static void add_count(json_t *record, const char *key, size_t count) {
    json_object_set_new(record, key, json_integer((json_int_t)count));
}

static bool check_map(const char *path, json_t *record, Diagnostics *diagnostics) {
    g_autoptr(TileMap) map = tile_map_load(path, NULL, diagnostics);
    if (!map)
        return false;
    stage_review_map(map, path, diagnostics);
    add_count(record, "width", map->width);
    add_count(record, "height", map->height);
    add_count(record, "layers", map->tile_layer_count);
    add_count(record, "tiles", map->filled_cell_count);
    add_count(record, "objects", map->object_count);
    return true;
}

static bool check_bulletml(const char *path, json_t *record, Diagnostics *diagnostics) {
    g_autoptr(BulletmlProgram) program = bulletml_load(path, diagnostics);
    BulletmlOutcome outcome = {0};
    if (!program || !bulletml_try(program, &BULLETML_USUAL_TRIAL, &outcome, diagnostics))
        return false;
    add_count(record, "fired", (size_t)outcome.fired);
    return true;
}

static bool is_bulletml(const char *path) {
    g_autoptr(Diagnostics) reported_later = diagnostics_new();
    g_autoptr(XmlDocument) document = xml_load(path, LIMIT_TEXT_BYTES, reported_later);
    return document && xml_is(xml_root(document), "bulletml");
}

// Each difficulty mostly repeats the others.
static void add_unsaid(Diagnostics *diagnostics, const Diagnostics *found, GHashTable *said) {
    for (size_t i = 0; i < diagnostics_count(found); i++) {
        const Diagnostic *each = diagnostics_get(found, i);
        if (!g_hash_table_add(said, diagnostic_format(each)))
            continue;
        (each->severity == SEVERITY_ERROR ? diagnostics_error : diagnostics_warn)(
            diagnostics, each->place, "%s", each->message);
    }
}

// Some limits, and BulletML that never waits, only show when the stage runs.
static bool check_runs(const Stage *stage, const ChartFlags *flags, Diagnostics *diagnostics) {
    g_autoptr(Chart) chart = stage_source_load_chart(stage, flags, diagnostics);
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (Difficulty difficulty = 0; chart && difficulty < DIFFICULTY_COUNT; difficulty++) {
        g_autoptr(Diagnostics) found = diagnostics_new();
        g_autoptr(StagePlan) plan = stage_plan_new(stage, chart, difficulty, 0, found);
        if (plan)
            stage_review(plan, found);
        add_unsaid(diagnostics, found, said);
        g_autoptr(GArray) volleys = plan ? stage_trace(plan, diagnostics) : NULL;
        if (!volleys)
            return false;
    }
    return chart != NULL;
}

static void warn_of_file(const StageFile *file, const char *cause, Diagnostics *diagnostics) {
    if (cause)
        diagnostics_warn(diagnostics, file->place, "cannot use '%s': %s", file->name, cause);
}

static void check_picture(const StageFile *file, Diagnostics *diagnostics) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Picture) picture = picture_load(file->path, NULL, &error);
    if (!picture)
        warn_of_file(file, error->message, diagnostics);
    else if (file->is_sprite && picture->width > FIELD_WIDTH && picture->height > FIELD_HEIGHT)
        diagnostics_warn(diagnostics, file->place,
                         "'%s' is larger than the field, which is %d x %d; shrink it, or name it "
                         "in a Renderable with a scale",
                         file->name, FIELD_WIDTH, FIELD_HEIGHT);
}

// Decodes them, as only the game's screen otherwise would.
static void check_own_files(const StageInfo *info, Diagnostics *diagnostics) {
    for (size_t i = 0; i < info->picture_count; i++)
        if (info->pictures[i].path)
            check_picture(&info->pictures[i], diagnostics);
    for (size_t i = 0; i < info->sound_count; i++) {
        const SoundSource source = {.path = info->sounds[i].path};
        g_autoptr(SoundBank) bank = sound_bank_load(&source, 1, (SampleFormat){.rate_hz = 44100});
        sound_bank_wait(bank);
        warn_of_file(&info->sounds[i], sound_bank_failure(bank, 0), diagnostics);
    }
}

static bool check_blocks(const char *path, const ChartFlags *flags, json_t *record,
                         Diagnostics *diagnostics) {
    g_autoptr(Stage) stage = stage_load(path, diagnostics);
    if (!stage)
        return false;
    const StageInfo *info = stage_info(stage);
    add_count(record, "entities", info->entity_count);
    add_count(record, "cannons", info->cannon_count);
    add_count(record, "patterns", info->pattern_count);
    check_own_files(info, diagnostics);
    return !info->is_playable || check_runs(stage, flags, diagnostics);
}

static bool check_any(const char *path, const ChartFlags *flags, json_t *record,
                      Diagnostics *diagnostics) {
    bool is_xml = file_has_extension(path, ".xml");
    if (is_xml && is_bulletml(path))
        return check_bulletml(path, record, diagnostics);
    if (is_xml || file_has_extension(path, ".tmx"))
        return check_map(path, record, diagnostics);
    return check_blocks(path, flags, record, diagnostics);
}

static bool check_file(const char *path, const ChartFlags *flags, bool json) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(json_t) record = json_pack("{s:o}", "file", output_string(path));
    if (!check_any(path, flags, record, diagnostics)) {
        output_failed_file(path, diagnostics, json);
        return false;
    }
    diagnostics_print(diagnostics, stderr);
    add_count(record, "warnings", diagnostics_warning_count(diagnostics));
    output_record(record, json);
    return true;
}

static Status run_stage_check(Invocation *invocation) {
    g_auto(ChartFlags) flags = {0};
    if (!chart_flags_parse(invocation, NULL, &flags))
        return STATUS_USAGE;
    Status status = STATUS_DONE;
    for (char **path = invocation->arguments; *path != NULL; path++)
        if (!check_file(*path, &flags, invocation->json))
            status = STATUS_FAILED;
    return status;
}

// ---- stage trace ----

static json_t *describe_volley(const TracedVolley *traced) {
    const VolleyInfo *volley = traced->volley;
    return json_pack("{s:o, s:o, s:o, s:I, s:o, s:i, s:o, s:o, s:o, s:b}", "time",
                     output_number(volley->time_s), "beat", output_number(volley->beat), "warned",
                     output_number(volley->warned_s), "bullets", (json_int_t)traced->bullets,
                     "pattern", output_string(volley->pattern), "line", volley->line, "entity",
                     traced->entity ? output_string(traced->entity) : json_null(), "x",
                     output_number(traced->place.x), "y", output_number(traced->place.y),
                     "on_ground", traced->is_on_ground);
}

static Status run_stage_trace(Invocation *invocation) {
    g_auto(StageFlags) flags = {0};
    if (!stage_flags_parse(invocation, NULL, &flags))
        return STATUS_USAGE;
    const char *path = invocation->arguments[0];
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_auto(StageSource) source = {0};
    g_autoptr(GArray) volleys = stage_source_load(&source, path, &flags, diagnostics)
                                    ? stage_trace(source.plan, diagnostics)
                                    : NULL;
    if (!volleys) {
        output_failed_file(path, diagnostics, invocation->json);
        return STATUS_FAILED;
    }
    diagnostics_print(diagnostics, stderr);
    g_autoptr(json_t) rows = json_array();
    for (guint i = 0; i < volleys->len; i++)
        json_array_append_new(rows, describe_volley(&g_array_index(volleys, TracedVolley, i)));
    output_table(rows, invocation->json ? OUTPUT_JSON : OUTPUT_TEXT);
    return STATUS_DONE;
}

// ---- stage notes ----

static json_t *describe_note(const Chart *chart, const StageNote *note) {
    bool has_sound = note->played && note->played->sound != CHART_NO_SLOT;
    return json_pack("{s:o, s:o, s:o}", "time", output_number(us_to_seconds(note->time_us)), "beat",
                     output_number(note->at.beat), "sound",
                     has_sound ? output_string(chart->sounds[note->played->sound].file)
                               : json_null());
}

static Status run_stage_notes(Invocation *invocation) {
    g_auto(StageFlags) flags = {0};
    if (!stage_flags_parse(invocation, NULL, &flags))
        return STATUS_USAGE;
    const char *path = invocation->arguments[0];
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_auto(StageSource) source = {0};
    if (!stage_source_load(&source, path, &flags, diagnostics)) {
        output_failed_file(path, diagnostics, invocation->json);
        return STATUS_FAILED;
    }
    diagnostics_print(diagnostics, stderr);
    const StagePlanInfo *info = stage_plan_info(source.plan);
    g_autoptr(json_t) rows = json_array();
    for (size_t i = 0; i < info->note_count; i++)
        json_array_append_new(rows, describe_note(info->chart, &info->notes[i]));
    output_table(rows, invocation->json ? OUTPUT_JSON : OUTPUT_TEXT);
    return STATUS_DONE;
}

// ---- stage solve ----

static bool write_keys(const char *path, const GArray *keys) {
    g_autoptr(GError) error = NULL;
    g_autofree char *text = input_script_format((const KeyEvent *)(void *)keys->data, keys->len);
    if (file_write(path, text, strlen(text), &error))
        return true;
    command_fail(path, error);
    return false;
}

// The search also ends where the stage itself breaks down, and that is the message to give.
static void explain_failure(const char *path, const StagePlan *plan, const Dodge *dodge,
                            Diagnostics *diagnostics) {
    g_autoptr(Shmup) run = shmup_new(plan, &(ShmupOptions){.no_fail = true});
    shmup_play(run, (const KeyEvent *)(void *)dodge->keys->data, dodge->keys->len);
    if (!shmup_report_failure(run, diagnostics))
        diagnostics_error(diagnostics, (Place){.file = path},
                          "not proved dodgeable: the search got stuck at beat %.2f, in measure %zu",
                          dodge->stuck_beat,
                          chart_measure_at_beat(stage_plan_info(plan)->chart, dodge->stuck_beat));
}

static void print_dodge(const char *path, const Dodge *dodge, bool json) {
    bool is_rated = dodge->is_proved && dodge->rating > 0;
    g_autoptr(json_t) record =
        json_pack("{so sb so so so}", "file", output_string(path), "dodgeable", dodge->is_proved,
                  "beat", dodge->is_proved ? json_null() : output_number(dodge->stuck_beat), "room",
                  is_rated ? output_number(dodge->room) : json_null(), "rating",
                  is_rated ? json_integer(dodge->rating) : json_null());
    output_record(record, json);
}

static Status run_stage_solve(Invocation *invocation) {
    g_autofree char *output = NULL;
    const GOptionEntry entries[] = {{"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
                                     "Write the keys to this file, for `shmup --input`", "FILE"},
                                    G_OPTION_ENTRY_NULL};
    g_auto(StageFlags) flags = {0};
    if (!stage_flags_parse(invocation, entries, &flags))
        return STATUS_USAGE;
    const char *path = invocation->arguments[0];
    CommandInputs inputs = {.song = path, .chart_flags = &flags.chart};
    if (output && !output_guard_allows(invocation, output, WRITES_KEYS, &inputs))
        return STATUS_FAILED;
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_auto(StageSource) source = {0};
    if (!stage_source_load(&source, path, &flags, diagnostics)) {
        output_failed_file(path, diagnostics, invocation->json);
        return STATUS_FAILED;
    }

    if (!source.proof.keys)
        source.proof = dodge_search(source.plan, NULL);
    const Dodge *dodge = &source.proof;
    if (!dodge->is_proved)
        explain_failure(path, source.plan, dodge, diagnostics);
    diagnostics_print(diagnostics, stderr);
    if (dodge->is_proved && output && !write_keys(output, dodge->keys))
        return STATUS_FAILED;
    print_dodge(path, dodge, invocation->json);
    return dodge->is_proved ? STATUS_DONE : STATUS_FAILED;
}

// ---- pattern run ----

enum { MAX_STEPS = 1000000, FARTHEST_TARGET = 1000000 };

// Reads a number followed by `end`, and moves past both.
static bool take_number(const char **text, char end, double least, double most, double *number) {
    char *rest = NULL;
    *number = g_ascii_strtod(*text, &rest);
    bool valid = rest != *text && *rest == end && *number >= least && *number <= most;
    *text = rest + 1;
    return valid;
}

static bool read_fraction(const char *text, double *fraction) {
    return text == NULL || take_number(&text, '\0', 0, 1, fraction);
}

static bool read_target(const char *text, BulletmlTrial *trial) {
    return text == NULL ||
           (take_number(&text, ',', -FARTHEST_TARGET, FARTHEST_TARGET, &trial->target_x) &&
            take_number(&text, '\0', -FARTHEST_TARGET, FARTHEST_TARGET, &trial->target_y));
}

static void print_trial(const char *file, const BulletmlOutcome *outcome, bool json) {
    g_autoptr(json_t) record =
        json_pack("{so sI sI sf sf sf sf sI}", "file", output_string(file), "fired",
                  (json_int_t)outcome->fired, "alive", (json_int_t)outcome->alive, "mean_x",
                  outcome->mean_x, "mean_y", outcome->mean_y, "mean_dist", outcome->mean_distance,
                  "mean_abs_x", outcome->mean_abs_x, "touches", (json_int_t)outcome->touches);
    output_record(record, json);
}

static bool try_file(const char *file, const BulletmlTrial *trial, bool json) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(BulletmlProgram) program = bulletml_load(file, diagnostics);
    BulletmlOutcome outcome = {0};
    if (program == NULL || !bulletml_try(program, trial, &outcome, diagnostics)) {
        output_failed_file(file, diagnostics, json);
        return false;
    }
    diagnostics_print(diagnostics, stderr);
    print_trial(file, &outcome, json);
    return true;
}

static Status run_pattern_run(Invocation *invocation) {
    BulletmlTrial trial = BULLETML_USUAL_TRIAL;
    g_autofree char *rank = NULL;
    g_autofree char *rand = NULL;
    g_autofree char *target = NULL;
    const GOptionEntry entries[] = {
        {"steps", 0, 0, G_OPTION_ARG_INT, &trial.steps, "The BulletML frames to run (default 300)",
         "N"},
        {"rank", 0, 0, G_OPTION_ARG_STRING, &rank, "The value of $rank, from 0 to 1 (default 0.5)",
         "R"},
        {"rand", 0, 0, G_OPTION_ARG_STRING, &rand,
         "The value of every $rand, from 0 to 1 (default 0.5)", "V"},
        {"target", 0, 0, G_OPTION_ARG_STRING, &target,
         "What shots aim at, from the emitter with y down (default 0,200)", "X,Y"},
        {0},
    };
    if (!command_parse(invocation, entries))
        return STATUS_USAGE;
    if (trial.steps < 0 || trial.steps > MAX_STEPS)
        return command_usage_error(invocation, "--steps takes a number from 0 to %d", MAX_STEPS);
    if (!read_fraction(rank, &trial.rank) || !read_fraction(rand, &trial.rand))
        return command_usage_error(invocation, "--rank and --rand take a number from 0 to 1");
    if (!read_target(target, &trial))
        return command_usage_error(invocation, "--target takes two numbers, such as 0,200");

    Status status = STATUS_DONE;
    for (char **file = invocation->arguments; *file != NULL; file++) {
        if (!try_file(*file, &trial, invocation->json))
            status = STATUS_FAILED;
    }
    return status;
}

const Command STAGE_COMMANDS[] = {
    {
        .name = "stage generate",
        .arguments = "CHART",
        .min_arguments = 1,
        .max_arguments = 1,
        .summary = "Write the stage that a chart gives, to edit and share",
        .example = "stage generate song/hyper.bms -o song/hyper.stage",
        .writes_files = true,
        .run = run_stage_generate,
    },
    {
        .name = "stage check",
        .arguments = "FILE…",
        .min_arguments = 1,
        .max_arguments = ANY_NUMBER,
        .takes_paths = true,
        .summary = "Report the errors and warnings of a stage, an entity file, a map or BulletML",
        .example = "stage check song/comet.stage song/canyon.tmx",
        .run = run_stage_check,
    },
    {
        .name = "stage trace",
        .arguments = "STAGE|CHART",
        .min_arguments = 1,
        .max_arguments = 1,
        .summary = "List every volley that a stage fires at an idle ship",
        .example = "stage trace song/comet.stage --difficulty hyper",
        .run = run_stage_trace,
    },
    {
        .name = "stage notes",
        .arguments = "STAGE|CHART",
        .min_arguments = 1,
        .max_arguments = 1,
        .summary = "List the notes that a stage gives the player to strike",
        .example = "stage notes song/comet.stage --difficulty easy",
        .run = run_stage_notes,
    },
    {
        .name = "stage solve",
        .arguments = "STAGE|CHART",
        .min_arguments = 1,
        .max_arguments = 1,
        .summary = "Find keys that get through a stage unhit, without a shot or a bomb",
        .example = "stage solve song/comet.stage -o dodge.txt",
        .writes_files = true,
        .run = run_stage_solve,
    },
    {
        .name = "pattern run",
        .arguments = "FILE.xml…",
        .min_arguments = 1,
        .max_arguments = ANY_NUMBER,
        .takes_paths = true,
        .summary = "Run a BulletML pattern alone, and measure its bullets",
        .example = "pattern run spiral.xml --steps 300 --rank 0.5 --rand 0.5 --target 0,200",
        .run = run_pattern_run,
    },
    {0},
};
