#include "base/io/files.h"
#include "base/limits.h"
#include "commands/output.h"
#include "commands/stage/stage_source.h"
#include "shmup/bulletml/trial.h"
#include "shmup/map/tile_map.h"
#include "shmup/trace.h"
#include "shmup/xml/xml.h"

static void add_count(json_t *record, const char *key, size_t count) {
    json_object_set_new(record, key, json_integer((json_int_t)count));
}

static bool check_map(const char *path, json_t *record, Diagnostics *diagnostics) {
    g_autoptr(TileMap) map = tile_map_load(path, NULL, diagnostics);
    if (!map)
        return false;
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

// Some limits, and BulletML that never waits, only show when the stage runs.
static bool check_runs(const Stage *stage, const ChartFlags *flags, Diagnostics *diagnostics) {
    g_autoptr(Chart) chart = stage_source_load_chart(stage, flags, diagnostics);
    for (Difficulty difficulty = 0; chart && difficulty < DIFFICULTY_COUNT; difficulty++) {
        // The second plan would mostly repeat the first one's warnings.
        g_autoptr(Diagnostics) repeated = diagnostics_new();
        g_autoptr(StagePlan) plan =
            stage_plan_new(stage, chart, difficulty, 0, difficulty == 0 ? diagnostics : repeated);
        const Diagnostic *error = diagnostics_first_error(repeated);
        if (error)
            diagnostics_error(diagnostics, error->place, "%s", error->message);
        g_autoptr(GArray) volleys = plan ? stage_trace(plan, diagnostics) : NULL;
        if (!volleys)
            return false;
    }
    return chart != NULL;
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

static bool check(const char *path, const ChartFlags *flags, bool json) {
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

static Status run(Invocation *invocation) {
    g_auto(ChartFlags) flags = {0};
    if (!chart_options_parse(invocation, NULL, &flags))
        return STATUS_USAGE;
    Status status = STATUS_DONE;
    for (char **path = invocation->arguments; *path != NULL; path++)
        if (!check(*path, &flags, invocation->json))
            status = STATUS_FAILED;
    return status;
}

const Command stage_check_command = {
    .name = "stage check",
    .arguments = "FILE…",
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER,
    .summary = "Report the errors and warnings of a stage, an entity file, a map or BulletML",
    .example = "stage check song/comet.stage song/canyon.tmx",
    .run = run,
};
