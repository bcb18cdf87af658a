#include "app/menu_sounds.h"

#include "base/file_finder.h"
#include "chart/chart_files.h"

#include <glib/gi18n.h>

static const char *const SOUND_NAMES[MENU_SOUND_COUNT] = {
    [MENU_SOUND_MOVE] = "scratch",
    [MENU_SOUND_CHANGE] = "o-change",
    [MENU_SOUND_CHOOSE] = "f-open",
    [MENU_SOUND_BACK] = "f-close",
    [MENU_SOUND_SCREENSHOT] = "screenshot",
    [MENU_SOUND_DECIDE] = "decide",
    [MENU_SOUND_CLEAR] = "clear",
    [MENU_SOUND_FAIL] = "fail",
    [MENU_SOUND_COURSE_CLEAR] = "course_clear",
    [MENU_SOUND_COURSE_FAIL] = "course_fail",
};
static const char *const MUSIC_NAMES[] = {"select"};

// The music waits before it rises, so that it does not swell between two previews.
static const double MUSIC_WAIT_S = 1, MUSIC_RISE_S = 2, FADE_S = 0.25;

// Files that are loaded together.
typedef struct {
    GPtrArray *paths; // for each slot, or NULL in it
    SoundBank *bank;
    bool is_ready;
} SoundFiles;

struct MenuSounds {
    Speaker *speaker;
    GStrv folders;
    guint32 luck; // which set a folder of several gives in this run
    Diagnostics *problems;
    SoundFiles effects, music;

    MenuSound due, tune; // to be played; and the last tune that was
    bool may_sound;      // something has been started since the last silence

    bool wants_music, is_music_on;
    double music_wanted_s, music_level;
    float music_volume; // as the speaker has it
    int64_t updated_us;
};

static void unload(SoundFiles *files) {
    g_clear_pointer(&files->paths, g_ptr_array_unref);
    g_clear_pointer(&files->bank, sound_bank_unref);
    files->is_ready = false;
}

MenuSounds *menu_sounds_new(Speaker *speaker) {
    MenuSounds sounds = {speaker, g_new0(char *, 1), g_random_int(), .problems = diagnostics_new()};
    return g_memdup2(&sounds, sizeof sounds);
}

void menu_sounds_free(MenuSounds *sounds) {
    unload(&sounds->effects);
    unload(&sounds->music);
    g_strfreev(sounds->folders);
    diagnostics_free(sounds->problems);
    g_free(sounds);
}

void menu_sounds_use(MenuSounds *sounds, const char *const *folders) {
    if (g_strv_equal(folders, (const char *const *)sounds->folders))
        return;
    menu_sounds_silence(sounds);
    unload(&sounds->effects);
    unload(&sounds->music);
    g_strfreev(sounds->folders);
    sounds->folders = g_strdupv((char **)folders);
    for (; *folders; folders++)
        if (!g_file_test(*folders, G_FILE_TEST_IS_DIR))
            diagnostics_warn(sounds->problems, (Place){.file = *folders}, "%s",
                             _("There is no such folder of sounds."));
}

Diagnostics *menu_sounds_problems(MenuSounds *sounds) {
    return sounds->problems;
}

// ---- Loading ----

static bool is_set(const char *folder) {
    g_autoptr(FileFinder) finder = file_finder_new(folder);
    char *path = file_finder_find(finder, MUSIC_NAMES[0], CHART_SOUND_EXTENSIONS);
    for (MenuSound sound = MENU_SOUND_NONE + 1; sound < MENU_SOUND_COUNT && !path; sound++)
        path = file_finder_find(finder, SOUND_NAMES[sound], CHART_SOUND_EXTENSIONS);
    bool has_sound = path != NULL;
    g_free(path);
    return has_sound;
}

// The folder itself, or one of the sets in it, as beatoraja picks one. The search is cut short
// because it runs in a frame.
static char *pick_set(const char *folder, guint32 luck) {
    enum { MOST_NAMES = 500 };
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) sets = g_ptr_array_new();
    g_ptr_array_add(folders, g_strdup(folder));
    int names = 0;
    for (guint i = 0; i < folders->len; i++) {
        if (is_set(folders->pdata[i])) {
            g_ptr_array_add(sets, folders->pdata[i]);
            continue;
        }
        g_autoptr(GDir) listing = g_dir_open(folders->pdata[i], 0, NULL);
        for (const char *name; listing && names < MOST_NAMES && (name = g_dir_read_name(listing));
             names++) {
            g_autofree char *path = g_build_filename(folders->pdata[i], name, NULL);
            if (g_file_test(path, G_FILE_TEST_IS_DIR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
                g_ptr_array_add(folders, g_steal_pointer(&path));
        }
    }
    return g_strdup(sets->len > 0 ? sets->pdata[luck % sets->len] : folder);
}

static void start_loading(MenuSounds *sounds, SoundFiles *files, const char *const *names,
                          size_t count) {
    files->paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(files->paths, (int)count);
    g_autofree SoundSource *sources = g_new0(SoundSource, count);
    for (char **folder = sounds->folders; *folder; folder++) {
        g_autofree char *set = pick_set(*folder, sounds->luck);
        g_autoptr(FileFinder) finder = file_finder_new(set);
        for (size_t i = 0; i < count; i++)
            if (names[i] && !sources[i].path)
                sources[i].path = files->paths->pdata[i] =
                    file_finder_find(finder, names[i], CHART_SOUND_EXTENSIONS);
    }
    files->bank = sound_bank_load(sources, count,
                                  (SampleFormat){speaker_rate_hz(sounds->speaker), .speed = 1});
}

// Says whether they can be played yet.
static bool load(MenuSounds *sounds, SoundFiles *files, const char *const *names, size_t count) {
    if (!files->bank)
        start_loading(sounds, files, names, count);
    if (files->is_ready || !sound_bank_is_ready(files->bank))
        return files->is_ready;
    for (size_t i = 0; i < count; i++)
        if (files->paths->pdata[i] && sound_bank_failure(files->bank, i))
            diagnostics_warn(sounds->problems, (Place){.file = files->paths->pdata[i]}, "%s",
                             sound_bank_failure(files->bank, i));
    return files->is_ready = true;
}

// ---- Playing ----

void menu_sounds_play(MenuSounds *sounds, MenuSound sound) {
    sounds->due = MAX(sounds->due, sound);
    // A song may reopen the device, which ends the music: who backs out must get it afresh.
    if (sound == MENU_SOUND_DECIDE && sounds->is_music_on) {
        speaker_fade_bus(sounds->speaker, BUS_MENU_MUSIC, FADE_S);
        sounds->is_music_on = false;
    }
}

void menu_sounds_play_music(MenuSounds *sounds) {
    sounds->wants_music = true;
}

static void update_effects(MenuSounds *sounds, double volume) {
    if (volume > 0 && !load(sounds, &sounds->effects, SOUND_NAMES, MENU_SOUND_COUNT))
        return;
    MenuSound sound = sounds->due;
    sounds->due = MENU_SOUND_NONE;
    if (volume <= 0 || sound == MENU_SOUND_NONE)
        return;
    // A set's tune may last minutes, so it ends when the player goes on.
    bool is_tune = sound >= MENU_SOUND_DECIDE;
    if (sounds->tune != MENU_SOUND_NONE &&
        (is_tune || sounds->wants_music || sound == MENU_SOUND_CHOOSE ||
         sound == MENU_SOUND_BACK)) {
        speaker_fade_bus(sounds->speaker, BUS_MENU_SOUNDS, FADE_S);
        sounds->tune = MENU_SOUND_NONE;
    }
    if (is_tune)
        sounds->tune = sound;
    speaker_play(sounds->speaker, sounds->effects.bank, sound,
                 (Playback){.bus = BUS_MENU_SOUNDS, .gain = (float)volume});
    sounds->may_sound = true;
}

// Under a preview it goes on unheard, so that it does not start over after each.
static void update_music(MenuSounds *sounds, double volume, double elapsed_s) {
    bool is_wanted = sounds->wants_music && volume > 0;
    sounds->music_wanted_s = is_wanted ? sounds->music_wanted_s + elapsed_s : 0;
    bool rises = sounds->music_wanted_s > MUSIC_WAIT_S &&
                 load(sounds, &sounds->music, MUSIC_NAMES, G_N_ELEMENTS(MUSIC_NAMES));
    double level = sounds->music_level + elapsed_s / (rises ? MUSIC_RISE_S : -FADE_S);
    sounds->music_level = CLAMP(level, 0, 1);

    float heard = (float)(volume * sounds->music_level * sounds->music_level);
    if (heard != sounds->music_volume)
        speaker_set_volume(sounds->speaker, BUS_MENU_MUSIC, heard);
    sounds->music_volume = heard;
    if (rises && !sounds->is_music_on) {
        speaker_play(sounds->speaker, sounds->music.bank, 0,
                     (Playback){.bus = BUS_MENU_MUSIC, .gain = 1, .loops = true});
        sounds->is_music_on = sounds->may_sound = true;
    }
}

void menu_sounds_update(MenuSounds *sounds, MenuVolumes volumes) {
    int64_t now_us = speaker_system_time_us(sounds->speaker);
    double elapsed_s = MIN((double)(now_us - sounds->updated_us) / G_USEC_PER_SEC, FADE_S);
    sounds->updated_us = now_us;
    update_effects(sounds, volumes.sounds);
    update_music(sounds, volumes.music, elapsed_s);
    sounds->wants_music = false;
}

void menu_sounds_silence(MenuSounds *sounds) {
    if (sounds->may_sound) {
        speaker_fade_bus(sounds->speaker, BUS_MENU_SOUNDS, FADE_S);
        speaker_fade_bus(sounds->speaker, BUS_MENU_MUSIC, FADE_S);
    }
    sounds->due = sounds->tune = MENU_SOUND_NONE;
    sounds->may_sound = sounds->wants_music = sounds->is_music_on = false;
    sounds->music_wanted_s = sounds->music_level = 0;
}
