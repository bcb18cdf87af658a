// A chart's sounds as a player hears them: through `render`, in practice, and in the song list.
#include "audio/loudness.h"
#include "session/song_player.h"
#include "session/song_preview.h"
#include "session/song_sounds.h"
#include "signals.h"
#include "support/support.h"

#include <math.h>
#include <string.h>

#define RATE_HZ 44100

static void write_tone(const char *name, Tone tone) {
    g_free(tone_write(name, tone));
}

typedef struct {
    ProgramRun *run;
    Sample *heard;
} Render;

static void render_clear(Render *render) {
    support_run_free(render->run);
    sample_free(render->heard);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Render, render_clear)

static Render render_at(const char *name, const char *text, const char *rate) {
    g_autofree char *chart = support_write(name, text);
    g_autofree char *wav = support_scratch_path("out/render.wav");
    ProgramRun *run = support_run("render", chart, "-o", wav, "--rate", rate, "--json", NULL);
    g_assert_cmpint(run->status, ==, 0);
    return (Render){run, signal_read(wav)};
}

static Render render(const char *text) {
    return render_at("song.bms", text, "44100");
}

static void assert_level(const Sample *heard, double time_s, double level) {
    g_assert_cmpfloat_with_epsilon(signal_at_s(heard, time_s), level, 0.001);
}

static void test_click_chart_is_frame_exact(void) {
    write_tone("click.wav", (Tone){.level = 0.5, .seconds = 0.002});
    // Sevenths of a measure at 173 BPM; a one-beat stop; then fifths of half a measure at 97.5.
    const char *chart = "#BPM 173\n#WAV01 click.wav\n#BPM01 97.5\n#STOP01 48\n"
                        "#00011:01010101010101\n#00108:01\n#00109:01\n#00102:0.5\n"
                        "#00101:0001010101\n";
    const char *const rates[] = {"44100", "48000"};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        g_auto(Render) clicks = render_at("song.bms", chart, rates[i]);
        g_assert_cmpstr(clicks.run->err, ==, "");
        g_assert_cmpint(clicks.heard->channels, ==, 2);
        int64_t onset = -1000;
        for (int click = 0; click < 11; click++) {
            double time_s = click < 7 ? click * 240.0 / 173 / 7
                                      : 240.0 / 173 + (1 + (click - 6) * 0.4) * 60 / 97.5;
            onset = signal_onset(clicks.heard, onset + 1000, 0.25);
            g_assert_cmpfloat_with_epsilon((double)onset, time_s * clicks.heard->rate_hz, 0.51);
        }
        g_assert_cmpint(signal_onset(clicks.heard, onset + 1000, 0), ==, -1);
    }
}

static void test_sounds_are_found_however_they_are_named(void) {
    write_tone("sub/kick.ogg", (Tone){.hz = 440,
                                      .level = 0.25,
                                      .seconds = 0.5,
                                      .format = SF_FORMAT_OGG | SF_FORMAT_VORBIS});
    write_tone("똠방각하.flac", (Tone){.hz = 440,
                                       .level = 0.5,
                                       .seconds = 0.5,
                                       .format = SF_FORMAT_FLAC | SF_FORMAT_PCM_16});
    g_autofree char *chart = g_convert(
        "#TITLE 한국어 제목\n#BPM 120\n#WAV01 \\Sub\\KICK.wav\n#WAV02 똠방각하.wav\n#00011:0102\n",
        -1, "CP949", "UTF-8", NULL, NULL, NULL);
    g_auto(Render) found = render(chart);
    g_assert_cmpfloat(support_number(found.run, "missing_sounds"), ==, 0);
    g_assert_cmpfloat(support_number(found.run, "sounds"), ==, 2);
    g_assert_cmpfloat_with_epsilon(signal_level(found.heard, 0.1, 0.4), 0.25, 0.01);
    g_assert_cmpfloat_with_epsilon(signal_level(found.heard, 1.1, 1.4), 0.5, 0.01);
}

static void test_one_slot_restarts_and_two_overlap(void) {
    write_tone("a.wav", (Tone){.level = 0.25, .seconds = 1.5});
    g_auto(Render) one = render("#BPM 120\n#WAV01 a.wav\n#00011:0101\n");
    assert_level(one.heard, 1.25, 0.25);
    g_assert_cmpfloat(support_number(one.run, "seconds"), ==, 2.5);
    g_auto(Render) two = render("#BPM 120\n#WAV01 a.wav\n#WAV02 a.wav\n#00011:0102\n");
    assert_level(two.heard, 1.25, 0.5);
}

static void test_a_long_note_sounds_once(void) {
    write_tone("a.wav", (Tone){.level = 0.25, .seconds = 0.1});
    const char *const charts[] = {
        "#BPM 120\n#WAV01 a.wav\n#00051:0101\n#00111:02\n",
        "#BPM 120\n#WAV01 a.wav\n#WAVZZ a.wav\n#LNOBJ ZZ\n#00011:01ZZ\n#00111:02\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(charts); i++) {
        g_auto(Render) held = render(charts[i]);
        assert_level(held.heard, 0, 0.25);
        g_assert_cmpint(signal_onset(held.heard, 4410, 0), ==, -1);
        g_assert_cmpfloat(support_number(held.run, "seconds"), ==, 2);
    }
}

static void test_a_late_background_sound_is_heard_to_its_end(void) {
    write_tone("tail.wav", (Tone){.level = 0.5, .seconds = 10});
    g_auto(Render) song = render("#BPM 240\n#VOLWAV 50\n#WAV01 tail.wav\n#00011:02\n#00701:01\n");
    g_assert_cmpfloat(support_number(song.run, "seconds"), ==, 17);
    assert_level(song.heard, 16.999, 0.25);
}

static void test_a_thousand_missing_sounds_are_one_warning(void) {
    const char *digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    g_autoptr(GString) chart = g_string_new("#BPM 240\n#00011:01\n");
    for (int id = 1; id < 36 * 36; id++) {
        char name[] = {digits[id / 36], digits[id % 36], '\0'};
        g_string_append_printf(chart, "#WAV%s %s.wav\n#00101:%s\n", name, name, name);
    }
    g_auto(Render) song = render(chart->str);
    g_assert_cmpfloat(support_number(song.run, "missing_sounds"), ==, 1295);
    assert_contains(song.run->err,
                    "warning: 1295 sounds are missing: 01.wav, 02.wav, 03.wav and 1292 more\n");
    g_assert_cmpstr(strchr(song.run->err, '\n'), ==, "\n");
}

static void test_only_played_and_absent_sounds_are_missing(void) {
    g_free(support_write("bad.wav", "not a sound at all"));
    g_auto(Render) song = render("#BPM 120\n#WAV01 gone.wav\n#WAV02 unused.wav\n#WAV03 bad.wav\n"
                                 "#WAV05 gone.wav\n#00011:01030405\n");
    g_assert_cmpfloat(support_number(song.run, "missing_sounds"), ==, 2);
    assert_contains(song.run->err, "1 sound is unreadable: bad.wav (damaged");
}

static void test_bmson_slices_and_layers(void) {
    write_tone("stem.wav", (Tone){.hz = 333, .level = 0.25, .seconds = 2});
    write_tone("layer.wav", (Tone){.level = 0.5, .seconds = 0.1});
    g_auto(Render) song =
        render_at("song.bmson",
                  "{\"version\": \"1.0.0\", \"info\": {\"init_bpm\": 137}, \"sound_channels\": ["
                  "{\"name\": \"stem.wav\", \"notes\": [{\"x\": 1, \"y\": 0}, {\"x\": 0, \"y\": "
                  "77, \"c\": true},"
                  "{\"x\": 2, \"y\": 301, \"c\": true}, {\"x\": 3, \"y\": 555, \"c\": true}]},"
                  "{\"name\": \"layer.wav\", \"notes\": [{\"x\": 1, \"y\": 0}]},"
                  "{\"name\": \"gone.wav\", \"notes\": [{\"x\": 5, \"y\": 0}, {\"x\": 5, \"y\": "
                  "99, \"c\": true}]}]}",
                  "44100");
    g_assert_cmpfloat(support_number(song.run, "missing_sounds"), ==, 1);
    assert_level(song.heard, 0, 0.75);
    for (int64_t frame = 4410; frame < 2L * RATE_HZ; frame++)
        g_assert_cmpfloat_with_epsilon(signal_at(song.heard, frame),
                                       0.25 * cos(2 * G_PI * 333 * (double)frame / RATE_HZ), 1e-4);
}

static void test_render_refuses_bad_requests(void) {
    g_autofree char *chart = support_write("song.bms", "#BPM 120\n#00111:01\n");
    g_autofree char *endless = support_write("endless.bms", "#BPM 0.005\n#00111:01\n");
    g_autofree char *wav = support_scratch_path("a.wav");
    const struct {
        const char *arguments[7];
        int status;
        const char *cause;
    } cases[] = {
        {{"render", chart}, 2, "-o"},
        {{"render", chart, "-o", chart}, 1, "reads this file"},
        {{"render", chart, "-o", wav, "--rate", "0"}, 2, "--rate"},
        {{"render", chart, "-o", "/no/such/folder/a.wav"}, 1, "a.wav: error: no such"},
        {{"render", endless, "-o", wav}, 1, "more than a WAV file holds"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ProgramRun) run = support_run_argv(cases[i].arguments);
        g_assert_cmpint(run->status, ==, cases[i].status);
        assert_contains(run->err, cases[i].cause);
    }
    g_assert_false(g_file_test(wav, G_FILE_TEST_EXISTS));
}

// ---- In the game ----

static Chart *chart_from(const char *text) {
    g_autofree char *path = support_write("song.bms", text);
    Chart *chart = chart_load(path, NULL, NULL, NULL);
    g_assert_nonnull(chart);
    return chart;
}

static SongSounds *load(const Chart *chart, SampleFormat format, bool level) {
    SongSounds *sounds = song_sounds_find(chart, NULL);
    format.rate_hz = RATE_HZ;
    song_sounds_load(sounds, format, level);
    song_sounds_wait(sounds);
    g_assert_true(song_sounds_is_ready(sounds));
    return sounds;
}

static SongPlayer player_of(const SongSounds *sounds, const GArray *cues, Speaker *speaker) {
    return (SongPlayer){.cues = cues,
                        .bank = song_sounds_bank(sounds),
                        .speaker = speaker,
                        .gain = song_sounds_gain(sounds)};
}

// Every frame is a stall of 200 ms.
static Sample *hear(Speaker *speaker, SongPlayer *player, int seconds) {
    enum { FRAMES = RATE_HZ / 5 };
    Sample *heard = sample_new((int64_t)seconds * RATE_HZ, 2, RATE_HZ);
    for (int64_t done = 0; done < heard->frames; done += FRAMES) {
        float block[2 * FRAMES];
        speaker_update(speaker);
        if (player != NULL)
            song_player_update(player);
        speaker_render(speaker, block, FRAMES);
        sample_quantise(block, heard->pcm + 2 * done, G_N_ELEMENTS(block));
    }
    return heard;
}

static void test_practice_resumes_a_long_sound_in_step(void) {
    // Silent for 22 s: its tone must come 12 song seconds after a start at 10 s.
    write_tone("long.wav", (Tone){.hz = 440, .level = 0.25, .seconds = 30, .silence_s = 22});
    write_tone("click.wav", (Tone){.level = 0.5, .seconds = 0.01});
    g_autoptr(Chart) chart =
        chart_from("#BPM 240\n#WAV01 long.wav\n#WAV02 click.wav\n#00001:01\n#01901:02\n");
    for (int keep_pitch = 0; keep_pitch <= 1; keep_pitch++) {
        g_autoptr(SongSounds) sounds =
            load(chart, (SampleFormat){.speed = 0.75, .keep_pitch = keep_pitch}, false);
        g_assert_cmpfloat_with_epsilon(song_sounds_end_s(sounds), 30, 0.001);
        g_autoptr(Speaker) speaker = speaker_new_virtual(RATE_HZ);
        SongPlayer player = player_of(sounds, song_sounds_cues(sounds), speaker);
        song_player_start(&player, 10000000);
        g_autoptr(Sample) heard = hear(speaker, &player, 18);

        g_assert_cmpint(speaker_song_time_us(speaker), ==, 23500000);
        g_assert_cmpint(signal_onset(heard, 0, 0.125), ==, 12L * RATE_HZ);
        double tone_s = (double)signal_onset(heard, 13L * RATE_HZ, 0.125) / RATE_HZ;
        g_assert_cmpfloat_with_epsilon(tone_s, 16, keep_pitch ? 0.002 : 0.0001);
        g_assert_cmpfloat_with_epsilon(signal_hz(heard, 16.5, 17.5), keep_pitch ? 440 : 330, 1);
    }
}

static void test_notes_are_the_players_within_the_section(void) {
    write_tone("a.wav", (Tone){.level = 0.25, .seconds = 0.5});
    g_autoptr(Chart) chart = chart_from("#BPM 240\n#WAV01 a.wav\n#00011:01\n#00111:01\n#00211:01\n"
                                        "#00301:01\n#00401:01\n");
    g_autoptr(SongSounds) sounds = load(chart, (SampleFormat){0}, false);
    g_autoptr(Speaker) speaker = speaker_new_virtual(RATE_HZ);
    const SongCue struck[] = {{.time_s = 2.01, .slot = chart->notes[2].sound, .bus = BUS_KEYS},
                              {.time_s = 2.1, .slot = chart->notes[2].sound, .stops = true}};
    g_autoptr(GArray) key_cues = g_array_new(false, false, sizeof(SongCue));
    g_array_append_vals(key_cues, struck, G_N_ELEMENTS(struck));
    g_autoptr(GArray) cues =
        song_cues_for_section(song_sounds_cues(sounds), (SongSection){1000000, 4000000}, key_cues);
    SongPlayer player = player_of(sounds, cues, speaker);
    for (int attempt = 0; attempt < 2; attempt++) {
        song_player_start(&player, 0);
        g_autoptr(Sample) heard = hear(speaker, &player, 5);
        assert_level(heard, 0, 0.25);
        g_assert_cmpint(signal_onset(heard, RATE_HZ / 2, 0), ==, 2 * RATE_HZ + 441);
        assert_level(heard, 2.2, 0);
        assert_level(heard, 3.1, 0.25);
        assert_level(heard, 4.1, 0);
    }
    song_player_strike(&player, chart->notes[0].sound, false);
    g_autoptr(Sample) live = hear(speaker, &player, 1);
    assert_level(live, 0, 0.25);
}

static void test_songs_are_levelled_and_remembered(void) {
    // Two copies make a 1 kHz sine of 1.6, which is +4.1 LUFS until it is limited.
    write_tone("a.wav", (Tone){.hz = 1000, .level = 0.8, .seconds = 3, .rate_hz = 48000});
    g_autoptr(Chart) chart =
        chart_from("#BPM 120\n#WAV01 a.wav\n#WAV02 a.wav\n#00011:01\n#00012:02\n");
    g_autoptr(SongSounds) measured = load(chart, (SampleFormat){0}, true);
    g_assert_cmpfloat_with_epsilon(20 * log10(1.6 * song_sounds_gain(measured)),
                                   LOUDNESS_TARGET_LUFS, 0.1);
    g_assert_cmpint(song_sounds_usual_rate_hz(measured), ==, 48000);

    write_tone("a.wav", (Tone){.hz = 1000, .level = 0.1, .seconds = 3});
    g_autoptr(SongSounds) recalled = load(chart, (SampleFormat){0}, true);
    g_assert_cmpfloat(song_sounds_gain(recalled), ==, song_sounds_gain(measured));
    g_assert_cmpint(song_sounds_usual_rate_hz(recalled), ==, 44100);
}

static double previewed_hz(SongPreview *preview, Speaker *speaker, const char *chart_path) {
    song_preview_select(preview, chart_path);
    for (int waited_ms = 0; !song_preview_is_playing(preview); waited_ms++) {
        g_assert_cmpint(waited_ms, <, 60000);
        speaker_advance(speaker, 100000);
        song_preview_update(preview);
        g_usleep(1000);
    }
    g_autoptr(Sample) heard = hear(speaker, NULL, 2);
    g_assert_cmpfloat_with_epsilon(signal_level(heard, 1, 1.9), 0.22, 0.06);
    return signal_hz(heard, 1, 1.9);
}

static void test_previews(void) {
    const char *song = "#BPM 240\n#WAV01 pad.wav\n#PREVIEW Named.ogg\n#00001:01\n#02111:02020202\n";
    const char *const folders[] = {"mixed", "by-name", "by-header"};
    const double expected_hz[] = {500, 700, 900};
    write_tone("by-name/Preview_auto.wav", (Tone){.hz = 700, .level = 0.9, .seconds = 0.5});
    write_tone("by-header/preview.wav", (Tone){.hz = 700, .level = 0.9, .seconds = 0.5});
    write_tone("by-header/named.wav", (Tone){.hz = 900, .level = 0.2, .seconds = 0.5});
    write_tone("mixed/pad.wav", (Tone){.hz = 500, .level = 0.9, .seconds = 25, .rate_hz = 8000});

    g_autoptr(Speaker) speaker = speaker_new_virtual(RATE_HZ);
    g_autoptr(SongPreview) preview = song_preview_new(speaker);
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *name = g_build_filename(folders[i], "song.bms", NULL);
        g_autofree char *path = support_write(name, song);
        g_assert_cmpfloat_with_epsilon(previewed_hz(preview, speaker, path), expected_hz[i], 1);
    }
    g_autofree char *sibling = support_write("by-header/another.bms", song);
    song_preview_select(preview, sibling);
    g_assert_true(song_preview_is_playing(preview));
    song_preview_select(preview, NULL);
    g_autoptr(Sample) heard = hear(speaker, NULL, 1);
    g_assert_cmpint(signal_onset(heard, RATE_HZ / 2, 0), ==, -1);
}

static void test_korean_names_that_are_also_valid_japanese_are_found(void) {
    write_tone("소리/드럼.wav", (Tone){.level = 0.25, .seconds = 0.1});
    write_tone("북.wav", (Tone){.level = 0.25, .seconds = 0.1});
    g_autofree char *chart =
        g_convert("#BPM 120\n#WAV01 소리\\드럼.WAV\n#WAV02 북.ogg\n#00011:0102\n", -1, "CP949",
                  "UTF-8", NULL, NULL, NULL);
    g_autofree char *as_japanese = g_convert(chart, -1, "UTF-8", "CP932", NULL, NULL, NULL);
    g_assert_nonnull(as_japanese);
    g_auto(Render) found = render(chart);
    g_assert_cmpfloat(support_number(found.run, "sounds"), ==, 2);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/render/click-chart", test_click_chart_is_frame_exact);
    g_test_add_func("/render/names", test_sounds_are_found_however_they_are_named);
    g_test_add_func("/render/restart-overlap", test_one_slot_restarts_and_two_overlap);
    g_test_add_func("/render/long-note", test_a_long_note_sounds_once);
    g_test_add_func("/render/ending", test_a_late_background_sound_is_heard_to_its_end);
    g_test_add_func("/render/all-missing", test_a_thousand_missing_sounds_are_one_warning);
    g_test_add_func("/render/missing-count", test_only_played_and_absent_sounds_are_missing);
    g_test_add_func("/render/bmson", test_bmson_slices_and_layers);
    g_test_add_func("/render/refusals", test_render_refuses_bad_requests);
    g_test_add_func("/song/practice", test_practice_resumes_a_long_sound_in_step);
    g_test_add_func("/song/section", test_notes_are_the_players_within_the_section);
    g_test_add_func("/song/loudness", test_songs_are_levelled_and_remembered);
    g_test_add_func("/song/previews", test_previews);
    g_test_add_func("/render/korean-names",
                    test_korean_names_that_are_also_valid_japanese_are_found);
    return g_test_run();
}
