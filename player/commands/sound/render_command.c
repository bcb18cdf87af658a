#include "audio/samples/wav_writer.h"
#include "commands/chart_options.h"
#include "commands/output.h"
#include "commands/output_guard.h"
#include "play/sound/mixdown.h"
#include "play/sound/song_sounds.h"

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

static Status run(Invocation *invocation) {
    g_autofree char *path = NULL;
    int rate_hz = DEFAULT_RATE_HZ;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &path, "The file to write", "OUT.wav"},
        {"rate", 0, 0, G_OPTION_ARG_INT, &rate_hz, "Its sample rate (default 44100)", "HZ"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(ChartFlags) flags = {0};
    if (!chart_options_parse(invocation, entries, &flags))
        return STATUS_USAGE;
    if (path == NULL)
        return command_usage_error(invocation, "name the file to write with -o OUT.wav");
    if (rate_hz < MIN_RATE_HZ || rate_hz > MAX_RATE_HZ)
        return command_usage_error(invocation, "--rate must be from %d to %d", MIN_RATE_HZ,
                                   MAX_RATE_HZ);
    CommandInputs inputs = {.song = invocation->arguments[0], .chart_flags = &flags};
    if (!output_guard_allows(invocation, path, WRITES_RENDER, &inputs))
        return STATUS_FAILED;

    ChartOptions options = chart_options_repeatable(&flags);
    g_autoptr(Chart) chart =
        chart_options_load(invocation->arguments[0], &options, invocation->json);
    return chart != NULL ? render(chart, path, rate_hz, invocation->json) : STATUS_FAILED;
}

const Command render_command = {
    .name = "render",
    .arguments = "CHART -o OUT.wav",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "Mix a perfect play of a chart into a WAV file",
    .example = "render song/hyper.bms -o song.wav --rate 48000",
    .writes_files = true,
    .run = run,
};
