// The commands that read one chart at a time: `chart info`, `chart notes`, `chart check`, `render`.
#include "audio/wav_writer.h"
#include "chart/chart_files.h"
#include "commands/chart_flags.h"
#include "commands/command.h"
#include "commands/output.h"
#include "commands/output_guard.h"
#include "platform/platform.h"
#include "session/mixdown.h"
#include "session/song_sounds.h"

// ---- chart info ----

static json_t *time_of_note(const Chart *chart, size_t index) {
    return chart->note_count == 0 ? json_null() : output_number(chart->notes[index].at.time_s);
}

static json_t *describe_chart(const Chart *chart) {
    const ChartHeader *header = &chart->header;
    const struct {
        const char *name;
        json_t *value;
    } fields[] = {
        {"file", output_string(chart->path)},
        {"title", output_string(header->title)},
        {"subtitle", output_string(header->subtitle)},
        {"artist", output_string(header->artist)},
        {"genre", output_string(header->genre)},
        {"level", json_integer(header->level)},
        {"md5", output_string(chart->md5)},
        {"sha256", output_string(chart->sha256)},
        {"mode", output_string(mode_name(chart->mode))},
        {"supported", json_boolean(!chart->is_unsupported)},
        {"notes", json_integer((json_int_t)chart->note_count)},
        {"long_notes", json_integer((json_int_t)chart->long_note_count)},
        {"mines", json_integer((json_int_t)chart->mine_count)},
        {"bpm", output_number(chart->bpm)},
        {"min_bpm", output_number(chart->min_bpm)},
        {"max_bpm", output_number(chart->max_bpm)},
        {"main_bpm", output_number(chart->main_bpm)},
        {"first_note_s", time_of_note(chart, 0)},
        {"last_note_s", time_of_note(chart, chart->note_count - 1)},
        {"randoms", json_integer((json_int_t)chart->random_count)},
    };
    json_t *record = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        json_object_set_new(record, fields[i].name, fields[i].value);
    return record;
}

// Several charts for people: a line each, with the columns that fit a terminal.
static json_t *shorten(const json_t *record) {
    static const char *const COLUMNS[] = {"file", "mode",  "level", "notes",
                                          "bpm",  "title", "artist"};
    json_t *row = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(COLUMNS); i++)
        json_object_set(row, COLUMNS[i], json_object_get(record, COLUMNS[i]));
    return row;
}

static Status run_chart_info(Invocation *invocation) {
    g_auto(ChartFlags) flags = {0};
    if (!chart_flags_parse(invocation, NULL, &flags))
        return STATUS_USAGE;
    ChartOptions options = chart_flags_repeatable(&flags);
    options.skips_background = true;

    platform_keep_freed_memory();
    Status status = STATUS_DONE;
    g_autoptr(json_t) rows = json_array();
    for (char **path = invocation->arguments; *path != NULL; path++) {
        g_autoptr(Chart) chart = command_load_chart(*path, &options, invocation->json);
        if (chart == NULL) {
            status = STATUS_FAILED;
            continue;
        }
        g_autoptr(json_t) record = describe_chart(chart);
        if (invocation->json || invocation->argument_count == 1)
            output_record(record, invocation->json);
        else
            json_array_append_new(rows, shorten(record));
    }
    output_table(rows, OUTPUT_TEXT);
    return status;
}

// ---- chart notes ----

static json_t *describe_note(const Chart *chart, const ChartNote *note) {
    return json_pack("{s:f, s:f, s:s, s:o, s:I, s:s?}", "time", note->at.time_s, "beat",
                     note->at.beat, "lane", lane_name(note->lane), "end",
                     note->is_long ? output_number(note->end.time_s) : json_null(), "measure",
                     (json_int_t)chart_measure_at_beat(chart, note->at.beat), "sound",
                     note->sound == CHART_NO_SLOT ? NULL : chart->sounds[note->sound].file);
}

static Status run_chart_notes(Invocation *invocation) {
    g_auto(ChartFlags) flags = {0};
    if (!chart_flags_parse(invocation, NULL, &flags))
        return STATUS_USAGE;
    ChartOptions options = chart_flags_repeatable(&flags);
    g_autoptr(Chart) chart =
        command_load_chart(invocation->arguments[0], &options, invocation->json);
    if (chart == NULL)
        return STATUS_FAILED;

    // A table needs every row before it can align them; JSON lines do not.
    g_autoptr(json_t) rows = json_array();
    for (size_t i = 0; i < chart->note_count; i++) {
        g_autoptr(json_t) row = describe_note(chart, &chart->notes[i]);
        if (invocation->json)
            output_record(row, true);
        else
            json_array_append(rows, row);
    }
    output_table(rows, OUTPUT_TEXT);
    return STATUS_DONE;
}

// ---- chart check ----

// Adds a row about a chart that can be played, or reports one that cannot.
static bool check_chart(const char *path, const ChartOptions *options, bool json, json_t *rows) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Chart) chart = chart_load(path, options, diagnostics, NULL);
    if (chart == NULL) {
        output_failed_file(path, diagnostics, json);
        return false;
    }
    if (chart->note_count == 0)
        diagnostics_warn(diagnostics, (Place){.file = path}, "the chart has no notes");
    size_t missing_sounds = chart_files_check(chart, diagnostics);
    diagnostics_print(diagnostics, stderr);

    g_autoptr(json_t) row = json_pack("{s:o, s:I, s:I}", "file", output_string(path), "warnings",
                                      (json_int_t)diagnostics_warning_count(diagnostics),
                                      "missing_sounds", (json_int_t)missing_sounds);
    if (json)
        output_record(row, true);
    else
        json_array_append(rows, row);
    return true;
}

static Status run_chart_check(Invocation *invocation) {
    g_auto(ChartFlags) flags = {0};
    if (!chart_flags_parse(invocation, NULL, &flags))
        return STATUS_USAGE;
    ChartOptions options = chart_flags_repeatable(&flags);
    options.for_authors = true;

    Status status = STATUS_DONE;
    g_autoptr(json_t) rows = json_array();
    for (char **path = invocation->arguments; *path != NULL; path++)
        if (!check_chart(*path, &options, invocation->json, rows))
            status = STATUS_FAILED;
    output_table(rows, OUTPUT_TEXT);
    return status;
}

// ---- render ----

enum { DEFAULT_RATE_HZ = 44100, MIN_RATE_HZ = 8000, MAX_RATE_HZ = 192000 };

static bool write_block(void *writer, float *stereo, size_t frames) {
    return wav_writer_add(writer, stereo, frames);
}

static SongSounds *load_sounds(const Chart *chart, int rate_hz) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    SongSounds *sounds = song_sounds_find(chart, diagnostics);
    song_sounds_load(sounds, (SampleFormat){.rate_hz = rate_hz}, false);
    song_sounds_wait(sounds);
    song_sounds_report_failures(sounds, diagnostics);
    diagnostics_print(diagnostics, stderr);
    return sounds;
}

static Status render(const Chart *chart, const char *path, int rate_hz, bool json) {
    g_autoptr(SongSounds) sounds = load_sounds(chart, rate_hz);
    Mixdown mixdown = {
        .cues = song_sounds_cues(sounds),
        .bank = song_sounds_bank(sounds),
        .gain = song_sounds_gain(sounds),
        .until_s = song_sounds_end_s(sounds),
    };
    g_autoptr(GError) error = NULL;
    WavWriter *writer = wav_writer_open(path, rate_hz, mixdown_frames(&mixdown), &error);
    if (writer == NULL)
        return command_fail(path, error);
    mixdown_run(&mixdown, write_block, writer);
    if (!wav_writer_close(writer, &error))
        return command_fail(path, error);

    g_autoptr(json_t) record =
        json_pack("{s:o, s:o, s:f, s:i, s:I, s:I}", "file", output_string(chart->path), "output",
                  output_string(path), "seconds", (double)mixdown_frames(&mixdown) / rate_hz,
                  "rate", rate_hz, "sounds", (json_int_t)song_sounds_found_count(sounds),
                  "missing_sounds", (json_int_t)song_sounds_missing_count(sounds));
    output_record(record, json);
    return STATUS_DONE;
}

static Status run_render(Invocation *invocation) {
    g_autofree char *path = NULL;
    int rate_hz = DEFAULT_RATE_HZ;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &path, "The WAV file to write", "OUT.wav"},
        {"rate", 0, 0, G_OPTION_ARG_INT, &rate_hz, "The WAV file's sample rate (default 44100)",
         "HZ"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(ChartFlags) flags = {0};
    if (!chart_flags_parse(invocation, entries, &flags))
        return STATUS_USAGE;
    if (path == NULL)
        return command_usage_error(invocation, "name the file to write with -o OUT.wav");
    if (rate_hz < MIN_RATE_HZ || rate_hz > MAX_RATE_HZ)
        return command_usage_error(invocation, "--rate must be from %d to %d", MIN_RATE_HZ,
                                   MAX_RATE_HZ);
    CommandInputs inputs = {.song = invocation->arguments[0], .chart_flags = &flags};
    if (!output_guard_allows(invocation, path, WRITES_RENDER, &inputs))
        return STATUS_FAILED;

    ChartOptions options = chart_flags_repeatable(&flags);
    g_autoptr(Chart) chart =
        command_load_chart(invocation->arguments[0], &options, invocation->json);
    return chart != NULL ? render(chart, path, rate_hz, invocation->json) : STATUS_FAILED;
}

const Command CHART_COMMANDS[] = {
    {
        .name = "chart info",
        .arguments = "CHART…",
        .min_arguments = 1,
        .max_arguments = ANY_NUMBER,
        .takes_paths = true,
        .summary = "Show a chart's title, hashes, mode, note counts and tempos",
        .example = "chart info song/hyper.bms --json",
        .run = run_chart_info,
    },
    {
        .name = "chart notes",
        .arguments = "CHART",
        .min_arguments = 1,
        .max_arguments = 1,
        .summary = "List a chart's notes by time",
        .example = "chart notes song/hyper.bms --random 2",
        .run = run_chart_notes,
    },
    {
        .name = "chart check",
        .arguments = "CHART…",
        .min_arguments = 1,
        .max_arguments = ANY_NUMBER,
        .takes_paths = true,
        .summary = "Warn of missing sounds, unclosed long notes, overlaps and unknown commands",
        .example = "chart check song/*.bms",
        .run = run_chart_check,
    },
    {
        .name = "render",
        .arguments = "CHART -o OUT.wav",
        .min_arguments = 1,
        .max_arguments = 1,
        .summary = "Mix a perfect play of a chart into a WAV file",
        .example = "render song/hyper.bms -o song.wav --rate 48000",
        .writes_files = true,
        .run = run_render,
    },
    {0},
};
