#include "settings/setting.h"

#include <glib/gi18n.h>

#define SWITCH(name, value) .key = (name), .kind = SETTING_SWITCH, .initial = (value)
#define TEXT(name, value) .key = (name), .kind = SETTING_TEXT, .initial = (value)
#define NUMBER(name, value, low, high, by, in)                                             \
    .key = (name), .kind = SETTING_NUMBER, .initial = #value, .min = (low), .max = (high), \
    .step = (by), .unit = (in)
// The first choice is the default.
#define CHOICE(name, first, ...)                                                                  \
    .key = (name), .kind = SETTING_CHOICE, .initial = (first), .choices = (const char *const[]) { \
        first, __VA_ARGS__, NULL                                                                  \
    }
#define LANE_OPTIONS(name)                                                                        \
    CHOICE(name, "normal", "mirror", "random", "r-random", "s-random", "h-random", "all-scratch", \
           "spiral", "random-scratch", "s-random-scratch")
#define SAYS(title, sentence) .label = (title), .help = (sentence)
#define KEYS_HELP N_("A preset's name, or a list of bindings.")
#define SKIN_HELP N_("This screen's own skin, in place of the one for all screens.")

// clang-format off
static const Setting SETTINGS[SETTING_COUNT] = {
    [SETTING_PLAY_RULES] = {CHOICE("play.rules", "auto", "lr2", "beatoraja"),
        SAYS(N_("Rules"), N_("Whose judge and gauges to use. Auto is LR2's, and beatoraja's for 9, 24 and 48 keys."))},
    [SETTING_PLAY_GAUGE] = {CHOICE("play.gauge", "normal", "assist", "easy", "hard", "exhard", "hazard"),
        SAYS(N_("Gauge"), N_("Assist, easy and normal must end above the line. The others must not run out."))},
    [SETTING_PLAY_GAUGE_SHIFT] = {CHOICE("play.gauge_shift", "none", "continue", "survival-to-groove", "best-clear", "select-to-under"),
        SAYS(N_("Gauge auto shift"), N_("Play on, or drop to an easier gauge, instead of failing."))},
    [SETTING_PLAY_LANES] = {LANE_OPTIONS("play.lanes"),
        SAYS(N_("Lanes"), N_("Mirrors or shuffles the notes. From h-random on they count as assists."))},
    [SETTING_PLAY_LANES_2P] = {LANE_OPTIONS("play.lanes_2p"),
        SAYS(N_("Lanes, second side"), N_("The same for the right-hand side in double play."))},
    [SETTING_PLAY_FLIP] = {SWITCH("play.flip", "off"),
        SAYS(N_("Flip"), N_("Swaps the two sides in double play."))},
    [SETTING_PLAY_LN] = {CHOICE("play.ln", "ln", "cn", "hcn"),
        SAYS(N_("Long notes"), N_("Under beatoraja's rules, CN and HCN judge the release too."))},
    [SETTING_PLAY_PRIORITY] = {CHOICE("play.priority", "combo", "duration", "lowest"),
        SAYS(N_("Note priority"), N_("Which of two close notes a press takes under beatoraja's rules."))},
    [SETTING_PLAY_PACEMAKER] = {CHOICE("play.pacemaker", "best", "a", "aa", "aaa", "off"),
        SAYS(N_("Pacemaker"), N_("The score to run against. Best is A until the chart has a score."))},

    [SETTING_LANE_GREEN_NUMBER] = {NUMBER("lane.green_number", 300, 30, 3000, 1, ""),
        SAYS(N_("Green number"), N_("How long a note is in view: 300 is half a second. Lower is faster."))},
    [SETTING_LANE_ANCHOR] = {CHOICE("lane.anchor", "main", "start", "min", "max", "none"),
        SAYS(N_("Tempo anchor"), N_("The tempo at which the green number holds. None uses the hi-speed."))},
    [SETTING_LANE_HISPEED] = {NUMBER("lane.hispeed", 2, 0.01, 20, 0.25, "×"),
        SAYS(N_("Hi-speed"), N_("The scroll speed when there is no tempo anchor."))},
    [SETTING_LANE_COVER_ON] = {SWITCH("lane.cover_on", "on"),
        SAYS(N_("Lane cover"), N_("Hides the top of the lane."))},
    [SETTING_LANE_COVER] = {NUMBER("lane.cover", 200, 0, 1000, 10, ""),
        SAYS(N_("Cover height"), N_("The white number: thousandths of the lane."))},
    [SETTING_LANE_LIFT_ON] = {SWITCH("lane.lift_on", "off"),
        SAYS(N_("Lift"), N_("Raises the judge line."))},
    [SETTING_LANE_LIFT] = {NUMBER("lane.lift", 100, 0, 1000, 10, ""),
        SAYS(N_("Lift height"), N_("In thousandths of the lane."))},
    [SETTING_LANE_HIDDEN_ON] = {SWITCH("lane.hidden_on", "off"),
        SAYS(N_("Hidden"), N_("Hides the notes just before the judge line."))},
    [SETTING_LANE_HIDDEN] = {NUMBER("lane.hidden", 100, 0, 1000, 10, ""),
        SAYS(N_("Hidden height"), N_("In thousandths of the lane."))},

    [SETTING_ASSIST_AUTO_SCRATCH] = {SWITCH("assist.auto_scratch", "off"),
        SAYS(N_("Auto scratch"), N_("The turntable plays itself. Sets no best score."))},
    [SETTING_ASSIST_CONSTANT_SPEED] = {SWITCH("assist.constant_speed", "off"),
        SAYS(N_("Constant speed"), N_("Tempo changes and stops are not shown. Sets no best score."))},
    [SETTING_ASSIST_NO_MINES] = {SWITCH("assist.no_mines", "off"),
        SAYS(N_("No mines"), N_("Removes the mines. Sets no best score."))},
    [SETTING_ASSIST_PLAIN_LONG_NOTES] = {SWITCH("assist.plain_long_notes", "off"),
        SAYS(N_("No long notes"), N_("Long notes become plain ones. Sets no best score."))},
    [SETTING_ASSIST_WIDE_WINDOWS] = {SWITCH("assist.wide_windows", "off"),
        SAYS(N_("Wide judge"), N_("Widens the timing windows. Sets no best score."))},
    [SETTING_ASSIST_BPM_GUIDE] = {SWITCH("assist.bpm_guide", "off"),
        SAYS(N_("BPM guide"), N_("Marks tempo changes on the lane. Sets no best score."))},

    [SETTING_PRACTICE_KEEP_PITCH] = {SWITCH("practice.keep_pitch", "on"),
        SAYS(N_("Keep the pitch"), N_("Slower or faster practice stays in tune."))},
    [SETTING_PRACTICE_SPEED_UP] = {NUMBER("practice.speed_up", 0, 0, 25, 1, "%"),
        SAYS(N_("Speed up"), N_("Added to the rate after each clean pass."))},

    [SETTING_SHMUP_DIFFICULTY] = {CHOICE("shmup.difficulty", "standard", "hyper"),
        SAYS(N_("Difficulty"), N_("Hyper fires more bullets and leaves less room."))},
    [SETTING_SHMUP_NO_FAIL] = {SWITCH("shmup.no_fail", "off"),
        SAYS(N_("No fail"), N_("Hits are counted, but the ship flies on."))},
    [SETTING_SHMUP_FLASHES] = {SWITCH("shmup.flashes", "on"),
        SAYS(N_("Flashes"), N_("Large flashes, never more than three a second."))},
    [SETTING_SHMUP_GHOST] = {SWITCH("shmup.ghost", "on"),
        SAYS(N_("Ghost in practice"), N_("Shows a ship that flies the proved path."))},

    [SETTING_TIMING_AUDIO_OFFSET] = {NUMBER("timing.audio_offset", 0, -500, 500, 1, "ms"),
        SAYS(N_("Audio offset"), N_("How late the sound reaches you. Raise it if you hit SLOW by ear."))},
    [SETTING_TIMING_DISPLAY_OFFSET] = {NUMBER("timing.display_offset", 0, -500, 500, 1, "ms"),
        SAYS(N_("Display offset"), N_("How late the picture reaches you. Raise it if you hit SLOW by eye."))},

    [SETTING_AUDIO_HOST_API] = {TEXT("audio.host_api", ""),
        SAYS(N_("Host API"), N_("The sound system to go through. An exclusive one answers sooner, but silences other programs."))},
    [SETTING_AUDIO_DEVICE] = {TEXT("audio.device", ""),
        SAYS(N_("Device"), N_("Where the sound goes."))},
    [SETTING_AUDIO_RATE] = {CHOICE("audio.rate", "auto", "44100", "48000", "88200", "96000"),
        SAYS(N_("Sample rate"), N_("Auto is the sound server's rate or, with no server, the song's."))},
    [SETTING_AUDIO_BUFFER] = {NUMBER("audio.buffer", 0, 0, 8192, 64, N_("frames")), .zero_is_automatic = true,
        SAYS(N_("Buffer"), N_("Smaller answers a key sooner. 0 is automatic: it starts small, and grows if the sound breaks up."))},
    [SETTING_AUDIO_MASTER_VOLUME] = {NUMBER("audio.master_volume", 100, 0, 100, 5, "%"),
        SAYS(N_("Master volume"), N_("Everything that you hear."))},
    [SETTING_AUDIO_KEY_VOLUME] = {NUMBER("audio.key_volume", 100, 0, 100, 5, "%"),
        SAYS(N_("Key volume"), N_("The sounds that your keys play."))},
    [SETTING_AUDIO_BACKGROUND_VOLUME] = {NUMBER("audio.background_volume", 100, 0, 100, 5, "%"),
        SAYS(N_("Background volume"), N_("The sounds that play by themselves."))},
    [SETTING_AUDIO_EFFECT_VOLUME] = {NUMBER("audio.effect_volume", 70, 0, 100, 5, "%"),
        SAYS(N_("Effect volume"), N_("The shmup's shots and explosions."))},
    [SETTING_AUDIO_LEVEL_LOUDNESS] = {SWITCH("audio.level_loudness", "on"),
        SAYS(N_("Level loudness"), N_("Plays every song about equally loud."))},
    [SETTING_AUDIO_PREVIEWS] = {SWITCH("audio.previews", "on"),
        SAYS(N_("Previews"), N_("Plays the selected song in the list."))},
    [SETTING_AUDIO_MENU_VOLUME] = {NUMBER("audio.menu_volume", 70, 0, 100, 5, "%"),
        SAYS(N_("Menu sounds"), N_("Moving, choosing, and the tunes of a result. 0 turns them off."))},
    [SETTING_AUDIO_MUSIC_VOLUME] = {NUMBER("audio.music_volume", 50, 0, 100, 5, "%"),
        SAYS(N_("Menu music"), N_("Plays in the song list while no preview does. 0 turns it off."))},
    [SETTING_AUDIO_SOUND_SET] = {TEXT("audio.sound_set", ""),
        SAYS(N_("Sound set"), N_("Menu sounds or music of beatoraja's or LR2's, from `sounds` in the data folder."))},

    [SETTING_DISPLAY_FULLSCREEN] = {SWITCH("display.fullscreen", "off"),
        SAYS(N_("Full screen"), N_("F11 switches it at any time."))},
    [SETTING_DISPLAY_WIDTH] = {NUMBER("display.width", 1280, 320, 7680, 160, "px"),
        SAYS(N_("Window width"), N_("The size at which the window opens."))},
    [SETTING_DISPLAY_HEIGHT] = {NUMBER("display.height", 720, 180, 4320, 90, "px"),
        SAYS(N_("Window height"), N_("The size at which the window opens."))},
    [SETTING_DISPLAY_VSYNC] = {SWITCH("display.vsync", "off"),
        SAYS(N_("Vsync"), N_("Stops tearing, but the picture may lag. Keys are never late."))},
    [SETTING_DISPLAY_FPS] = {NUMBER("display.fps", 0, 0, 1000, 30, "Hz"), .zero_is_automatic = true,
        SAYS(N_("Frame rate"), N_("0 follows the screen. It never changes a score."))},
    [SETTING_DISPLAY_BGA] = {SWITCH("display.bga", "on"),
        SAYS(N_("BGA"), N_("Shows the song's pictures and video."))},
    [SETTING_DISPLAY_SKIN] = {TEXT("display.skin", "default"),
        SAYS(N_("Skin"), N_("For each screen that has none of its own: a bundled or installed skin's name, or a folder."))},
    [SETTING_DISPLAY_LANGUAGE] = {CHOICE("display.language", "auto", "en", "ja"),
        SAYS(N_("Language"), N_("Auto follows the system."))},

    [SETTING_SKINS_PLAY_5K] = {TEXT("skins.play_5k", ""), SAYS(N_("5 keys"), SKIN_HELP)},
    [SETTING_SKINS_PLAY_7K] = {TEXT("skins.play_7k", ""), SAYS(N_("7 keys"), SKIN_HELP)},
    [SETTING_SKINS_PLAY_9K] = {TEXT("skins.play_9k", ""), SAYS(N_("9 keys"), SKIN_HELP)},
    [SETTING_SKINS_PLAY_10K] = {TEXT("skins.play_10k", ""), SAYS(N_("10 keys"), SKIN_HELP)},
    [SETTING_SKINS_PLAY_14K] = {TEXT("skins.play_14k", ""), SAYS(N_("14 keys"), SKIN_HELP)},
    [SETTING_SKINS_PLAY_24K] = {TEXT("skins.play_24k", ""), SAYS(N_("24 keys"), SKIN_HELP)},
    [SETTING_SKINS_PLAY_48K] = {TEXT("skins.play_48k", ""), SAYS(N_("48 keys"), SKIN_HELP)},
    [SETTING_SKINS_RESULT] = {TEXT("skins.result", ""), SAYS(N_("Result"), SKIN_HELP)},
    [SETTING_SKINS_SELECT] = {TEXT("skins.select", ""), SAYS(N_("Song list"), SKIN_HELP)},
    [SETTING_SKINS_DECIDE] = {TEXT("skins.decide", ""), SAYS(N_("Song title"), SKIN_HELP)},
    [SETTING_SKINS_COURSE] = {TEXT("skins.course", ""), SAYS(N_("Course"), SKIN_HELP)},
    [SETTING_SKINS_SHMUP] = {TEXT("skins.shmup", ""), SAYS(N_("Shmup"), SKIN_HELP)},
    [SETTING_SKINS_SHMUP_RESULT] = {TEXT("skins.shmup_result", ""), SAYS(N_("Shmup result"), SKIN_HELP)},
    [SETTING_SKINS_HISTORY] = {TEXT("skins.history", ""), SAYS(N_("History"), SKIN_HELP)},
    [SETTING_SKINS_LEVELS] = {TEXT("skins.levels", ""), SAYS(N_("Levels"), SKIN_HELP)},
    [SETTING_SKINS_SETTINGS] = {TEXT("skins.settings", ""), SAYS(N_("Settings"), SKIN_HELP)},
    [SETTING_SKINS_KEYCONFIG] = {TEXT("skins.keyconfig", ""), SAYS(N_("Key config"), SKIN_HELP)},
    [SETTING_SKINS_CALIBRATION] = {TEXT("skins.calibration", ""), SAYS(N_("Calibration"), SKIN_HELP)},
    [SETTING_SKINS_BROWSER] = {TEXT("skins.browser", ""), SAYS(N_("Folder browser"), SKIN_HELP)},

    [SETTING_KEYS_5K] = {TEXT("keys.5k", "default"), SAYS(N_("5 keys"), KEYS_HELP)},
    [SETTING_KEYS_7K] = {TEXT("keys.7k", "default"), SAYS(N_("7 keys"), KEYS_HELP)},
    [SETTING_KEYS_9K] = {TEXT("keys.9k", "default"), SAYS(N_("9 keys"), KEYS_HELP)},
    [SETTING_KEYS_10K] = {TEXT("keys.10k", "default"), SAYS(N_("10 keys"), KEYS_HELP)},
    [SETTING_KEYS_14K] = {TEXT("keys.14k", "default"), SAYS(N_("14 keys"), KEYS_HELP)},
    [SETTING_KEYS_24K] = {TEXT("keys.24k", "default"), SAYS(N_("24 keys"), KEYS_HELP)},
    [SETTING_KEYS_48K] = {TEXT("keys.48k", "default"), SAYS(N_("48 keys"), KEYS_HELP)},
    [SETTING_KEYS_SHMUP] = {TEXT("keys.shmup", "default"), SAYS(N_("Shmup"), KEYS_HELP)},
    [SETTING_KEYS_DEBOUNCE] = {NUMBER("keys.debounce", 5, 0, 50, 1, "ms"),
        SAYS(N_("Debounce"), N_("Ignores a worn switch's chatter for this long."))},

    [SETTING_LIBRARY_FOLDERS] = {.key = "library.folders", .kind = SETTING_LIST, .initial = "",
        SAYS(N_("Song folders"), N_("Where your songs are. They are played in place."))},
    [SETTING_LIBRARY_SORT] = {CHOICE("library.sort", "title", "artist", "level", "bpm", "length", "lamp",
                                     "bp", "rate", "played", "plays", "density", "added"),
        SAYS(N_("Sort by"), N_("The order of the song list."))},
    [SETTING_LIBRARY_MODE] = {CHOICE("library.mode", "all", "5k", "7k", "9k", "10k", "14k", "24k", "48k"),
        SAYS(N_("Key mode"), N_("Lists only the charts of this mode."))},
    [SETTING_LIBRARY_SHOW] = {CHOICE("library.show", "all", "unplayed", "uncleared", "cleared"),
        SAYS(N_("Show"), N_("Lists only the charts with such a lamp."))},
    [SETTING_LIBRARY_MIN_LEVEL] = {NUMBER("library.min_level", 0, 0, 99, 1, ""),
        SAYS(N_("Lowest level"), N_("Hides easier charts. 0 hides none."))},
    [SETTING_LIBRARY_MAX_LEVEL] = {NUMBER("library.max_level", 0, 0, 99, 1, ""),
        SAYS(N_("Highest level"), N_("Hides harder charts. 0 hides none."))},
    [SETTING_LIBRARY_WELCOMED] = {SWITCH("library.welcomed", "off"),
        SAYS(N_("Welcome seen"), N_("Off offers calibration and the first lesson at the next start."))},
};
// clang-format on

const Setting *setting_get(SettingId id) {
    return &SETTINGS[id];
}
