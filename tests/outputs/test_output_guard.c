// Every output path of every command, against everything that it must not destroy.
#include "base/files.h"
#include "base/paths.h"
#include "commands/command.h"
#include "platform/platform.h"
#include "support/support.h"

#include <glib/gstdio.h>

#ifdef G_OS_UNIX
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

#define CHART                                                                                \
    "#TITLE Song\n#BPM 240\n#STAGEFILE cover.png\n#WAV01 kick.wav\n#WAV02 sub\\Snare.wav\n"  \
    "#WAV03 spare.wav\n#WAV04 pad.wav\n#BMP01 back.bmp\n#00004:01\n#00011:0102\n#00001:04\n" \
    "#RANDOM 2\n#IF 2\n#WAV05 rare.wav\n#00012:05\n#ENDIF\n"

// The path follows the last word without a blank.
static const struct {
    const char *words, *usual_name;
} WRITERS[] = {
    {"render song/a.bms -o ", "out.wav"},
    {"stage generate song/a.bms -o ", "out.stage"},
    {"stage solve song/a.bms -o ", "keys.txt"},
    {"scores report -o ", "report.html"},
    {"scores backup ", "copy.db"},
    {"scores share -o ", "me.beatfall"},
    {"history --picture ", "history.png"},
    {"play song/a.bms --auto --headless --fps 5 --shot 0:", "play.png"},
    {"shmup song/a.bms --auto --headless --fps 5 --shot 0:", "shmup.png"},
    {"skin preview default --chart song/a.bms --shot 0:", "preview.png"},
    {"stage preview song/a.stage --shot 0:", "stage.png"},
};

// Where there can be no link named `data`, what it would lead to.
static const char *reach(const char *path) {
    const char *inside = SUPPORT_IS_WINDOWS ? file_path_under(path, "data") : NULL;
    g_autofree char *real = inside ? paths_data(inside) : NULL;
    return real ? g_intern_string(real) : path;
}

static ProgramRun *run_line(const char *words, const char *path, bool force) {
    g_autofree char *line = g_strconcat(words, reach(path), force ? " --force" : "", NULL);
    g_auto(GStrv) arguments = g_strsplit(line, " ", -1);
    return support_run_argv((const char *const *)arguments);
}

static void assert_done(const char *words, const char *path, bool force) {
    g_autoptr(ProgramRun) run = run_line(words, path, force);
    if (run->status != 0)
        g_error("%s%s: %s", words, path, run->err);
}

static char *checksum(const char *path) {
    size_t size = 0;
    g_autofree char *bytes = file_read(reach(path), G_MAXINT, &size, NULL);
    return bytes ? g_compute_checksum_for_data(G_CHECKSUM_MD5, (guchar *)bytes, size) : NULL;
}

static void assert_refused(const char *words, const char *path, bool force, const char *cause) {
    g_autofree char *before = checksum(path);
    g_autoptr(ProgramRun) run = run_line(words, path, force);
    g_autofree char *after = checksum(path);
    if (run->status != 1 || !strstr(run->err, cause) || g_strcmp0(before, after) != 0)
        g_error("%s%s gave status %d and '%s'", words, path, run->status, run->err);
}

static void put(const char *path, const char *text) {
    g_assert_true(file_write(reach(path), text, strlen(text), NULL));
}

static void copy(const char *from, const char *to) {
    size_t size = 0;
    g_autofree char *bytes = file_read(from, G_MAXINT, &size, NULL);
    g_assert_true(bytes && file_write(to, bytes, size, NULL));
}

// In the scratch folder, with links `data`, `cache` and `config` to the game's folders.
static void enter_home(void) {
    g_autofree char *here = support_scratch_path("here");
    g_assert_no_errno(g_mkdir(here, 0700));
    g_assert_no_errno(g_chdir(here));
    g_autofree char *data = paths_data("");
    g_autofree char *cache = paths_cache("");
    g_autofree char *config = paths_config("");
    if (!SUPPORT_IS_WINDOWS) {
        support_make_link(data, "data");
        support_make_link(cache, "cache");
        support_make_link(config, "config");
    }
    put("song/a.bms", CHART);
    put("song/a.stage", "Stage a { chart = \"a.bms\" }\n");
    put("hit.txt", "0 1 down\n0.1 1 up\n");
    assert_done("play song/a.bms --headless --fps 5 --input ", "hit.txt", false);
}

static void test_every_writer_is_tried_here(void) {
    g_autofree const Command **commands = command_list();
    for (size_t i = 0; commands[i]; i++) {
        g_autoptr(ProgramRun) help =
            run_line(commands[i]->name, *commands[i]->name ? " --help" : "--help", false);
        bool has_output = g_regex_match_simple("--(output|shot|picture)=", help->out, 0, 0);
        bool is_tried = g_str_equal(commands[i]->name, "skin import") ||
                        g_str_equal(commands[i]->name, "stage new") ||
                        g_str_equal(commands[i]->name, "skin new");
        for (size_t j = 0; j < G_N_ELEMENTS(WRITERS); j++)
            is_tried |= *commands[i]->name && g_str_has_prefix(WRITERS[j].words, commands[i]->name);
        if (commands[i]->writes_files ? !is_tried : has_output)
            g_error("'%s' writes files past the guard or past this test", commands[i]->name);
    }
}

static void test_each_writer(void) {
    enter_home();
    for (size_t i = 0; i < G_N_ELEMENTS(WRITERS); i++) {
        const char *words = WRITERS[i].words, *name = WRITERS[i].usual_name;
        assert_refused(words, "data/scores.db", true, "its own data");
        assert_refused(words, "song/a.bms", false, "--force");
        assert_refused(words, "new.bms", false, "names a chart");
        assert_refused(words, "song", true, "is a folder");
        put(name, "# My notes\n");
        assert_refused(words, name, false, "the file exists, and is not");
        assert_done(words, name, true);
        assert_done(words, name, false);
    }
}

static void test_a_killed_backup_is_cleared_away(void) {
    enter_home();
    static const char *const OTHERS[] = {"copy.db.part", "copy.db.download.part",
                                         "other.db.0123abcd.part"};
    for (size_t i = 0; i < G_N_ELEMENTS(OTHERS); i++)
        put(OTHERS[i], "mine");
    put("copy.db.0123abcd.part", "SQLite format 3");
    assert_done("scores backup ", "copy.db", false);
    g_assert_false(g_file_test("copy.db.0123abcd.part", G_FILE_TEST_EXISTS));
    for (size_t i = 0; i < G_N_ELEMENTS(OTHERS); i++)
        g_assert_true(g_file_test(OTHERS[i], G_FILE_TEST_EXISTS));
}

static void test_a_solution_replaces_no_other_keys(void) {
    enter_home();
    static const char *const BY_HAND[] = {"2 1 down\n2.1 1 up\n", "1 left down\n2 fire down\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(BY_HAND); i++) {
        put("keys.txt", BY_HAND[i]);
        assert_refused("stage solve song/a.bms -o ", "keys.txt", false, "not an earlier solution");
    }
}

#ifdef G_OS_UNIX
static void test_own_data_however_it_is_spelt(void) {
    enter_home();
    put("dotfiles/settings.ini", "[lane]\ncover = 100\n");
    put("data/tables/t.json", "{}");
    g_autofree char *config = paths_config("");
    g_assert_no_errno(g_mkdir_with_parents(config, 0700));
    g_autofree char *settings = g_canonicalize_filename("dotfiles/settings.ini", NULL);
    g_assert_no_errno(symlink(settings, "config/settings.ini"));
    g_autofree char *moved = g_canonicalize_filename("moved.db", NULL);
    copy("data/scores.db", moved);
    g_assert_no_errno(link(moved, "hard.wav"));
    g_assert_no_errno(g_remove("data/scores.db"));
    g_assert_no_errno(symlink(moved, "data/scores.db"));
    g_assert_no_errno(symlink("data/favourites.txt", "dangling.wav"));
    g_assert_no_errno(link("data/tables/t.json", "table.wav"));

    static const char *const OWN[] = {
        "moved.db",
        "moved.db-wal",
        "hard.wav",
        "dangling.wav",
        "table.wav",
        "dotfiles/settings.ini",
        "config/settings.ini",
        "cache/library.db",
        "data/scores.db-journal",
        "data/scores-backups/1.db",
        "data/rescued-1-a.db",
        "absent/../data/favourites.txt",
        "data/daily-tour.json",
        "data/scores.db.v1.bak",
        "data/encodings.txt",
        "data/queries.txt",
        "data/dates-added.txt",
        "data/my-courses.json",
        "data/songs/../tables/u",
        "cache/../beatfall/song-select.ini",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(OWN); i++)
        assert_refused("render song/a.bms -o ", OWN[i], true, "its own data");
    assert_done("scores report -o ", "data/report.html", false);
    assert_done("stage generate song/a.bms -o ", "data/stages/mine.stage", false);
}
#endif

// Windows also takes these for the names that they resemble.
static void test_own_data_in_other_letters(void) {
    enter_home();
    static const char *const OWN[] = {"data/SCORES.DB", "data/Favourites.txt", "data/scores.db.",
                                      "data/songs/../scores.db"};
    for (size_t i = 0; i < (SUPPORT_IS_WINDOWS ? G_N_ELEMENTS(OWN) : 2); i++)
        assert_refused("render song/a.bms -o ", OWN[i], true, "its own data");
}

static void test_sounds_of_a_song(void) {
    enter_home();
    assert_done("render song/a.bms -o ", "tone.wav", false);
    put("song/b.bms", "#WAV01 other.wav\n#00111:01\n");
    static const char *const SOUNDS[] = {"song/kick.wav", "song/sub/snare.WAV", "song/spare.wav",
                                         "song/rare.wav", "song/other.wav"};
    for (size_t i = 0; i < G_N_ELEMENTS(SOUNDS); i++) {
        copy("tone.wav", SOUNDS[i]);
        assert_refused("render song/a.bms -o ", SOUNDS[i], false, ".bms uses this file");
    }
    g_assert_true(platform_hard_link("song/kick.wav", "hard.wav"));
    assert_refused("render song/a.bms -o ", "hard.wav", false, "a.bms uses this file");
    copy("tone.wav", "song/pad.ogg");
    assert_refused("render song/a.bms -o ", "song/pad.wav", false, "a.bms uses this file");
    assert_done("render song/a.bms -o ", "song/mix.wav", false);
    assert_done("render song/a.bms -o ", "song/mix.wav", false);
    assert_done("render song/a.bms -o ", "song/kick.wav", true);
}

static void test_pictures_and_other_inputs(void) {
    enter_home();
    assert_done("history --picture ", "song/cover.png", false);
    static const char *const COPIES[] = {"song/back.png", "mine/lane.png", "mine/rank.png",
                                         "stage/tiles.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(COPIES); i++)
        copy("song/cover.png", COPIES[i]);
    put("mine/play.skin", "#TYPE \"play\"\n[a] = \"lane.png\"\n");
    put("mine/result.skin", "#TYPE \"result\"\n[a] = \"rank.png\"\n");
    put("stage/part.txt", "");
    put("stage/s.stage", "include \"part.txt\"\n"
                         "Stage s { chart = \"../song/a.bms\" tileset = \"tiles.png\" }\n");
    static const char *const CASES[][2] = {
        {"play song/a.bms --auto --headless --shot 0:", "song/cover.png"},
        {"play --replay 1 --headless --shot 0:", "song/back.png"},
        {"play song/a.bms --auto --headless --skin mine --shot 0:", "mine/lane.png"},
        {"play song/a.bms --auto --headless --skin mine/play.skin --shot result:", "mine/rank.png"},
        {"skin preview mine --shot 0:", "mine/lane.png"},
        {"shmup stage/s.stage --auto --headless --shot 0:", "stage/tiles.png"},
        {"shmup stage/s.stage --auto --headless --shot 0:", "song/cover.png"},
        {"stage solve stage/s.stage -o ", "stage/part.txt"},
        {"stage solve stage/s.stage -o ", "song/a.bms"},
        {"play song/a.bms --input hit.txt --headless --shot 0:", "hit.txt"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        assert_refused(CASES[i][0], CASES[i][1], false, "s this file");
}

static void change(const char *path, const char *pattern, const char *replacement) {
    g_autofree char *text = file_read(path, G_MAXINT, NULL, NULL);
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autofree char *changed = g_regex_replace_literal(regex, text, -1, 0, replacement, 0, NULL);
    g_assert_cmpstr(changed, !=, text);
    put(path, changed);
}

static void test_edited_stages(void) {
    enter_home();
    const char *generate = "stage generate song/a.bms -o ";
    static const char *const EDITS[][2] = {
        {"terrain = ", "terrain = 1"}, {"\\z", "// to do\n"}, {"\\A", "// mine\n"}};
    for (int is_sealed = 1; is_sealed >= 0; is_sealed--) {
        assert_done("stage generate song/a.bms --seed 7 --difficulty hyper -o ", "first.stage",
                    true);
        if (!is_sealed)
            change("first.stage", "\n// `stage generate`.*\n", "");
        for (size_t i = 0; i < G_N_ELEMENTS(EDITS); i++) {
            copy("first.stage", "s.stage");
            change("s.stage", EDITS[i][0], EDITS[i][1]);
            assert_refused(generate, "s.stage", false, "was edited");
        }
        copy("first.stage", "s.stage");
        change("s.stage", "\n", "\r\n");
        assert_done(generate, "s.stage", false);
    }
    change("song/a.bms", "#BPM 240", "#BPM 200");
    assert_done(generate, "s.stage", false);
    assert_refused(generate, "first.stage", false, "the stage or its chart was edited");
    put("s.stage", "Stage mine { chart = \"song/a.bms\" }\n");
    assert_refused(generate, "s.stage", false, "not a generated stage");
}

static void test_skin_folders(void) {
    enter_home();
    put("old/a.lr2skin", "#INFORMATION,0,Old,me,\n");
    static const char *const MAKERS[] = {"skin new ", "skin import old/a.lr2skin -o "};
    for (size_t i = 0; i < G_N_ELEMENTS(MAKERS); i++) {
        assert_refused(MAKERS[i], "data", true, "its own data");
        assert_refused(MAKERS[i], "data/scores-backups", true, "its own data");
        put("data/skins/mine/play.skin", "// mine\n");
        g_autofree char *mine = checksum("data/skins/mine/play.skin");
        assert_refused(MAKERS[i], "data/skins/mine", false, "--force");
        g_autofree char *kept = checksum("data/skins/mine/play.skin");
        g_assert_cmpstr(kept, ==, mine);
        assert_done(MAKERS[i], "data/skins/mine", true);
        g_autofree char *replaced = checksum("data/skins/mine/play.skin");
        g_assert_cmpstr(replaced, !=, mine);
    }
}

static void test_stage_folders(void) {
    enter_home();
    const char *start = "stage new --chart song/a.bms ";
    assert_refused(start, "data/scores-backups", true, "its own data");
    put("reef/reef.stage", "// mine\n");
    assert_refused(start, "reef", false, "--force");
    assert_done(start, "reef", true);
}

#ifdef G_OS_UNIX
static void test_a_failed_write_keeps_the_old_file(void) {
    enter_home();
    assert_done("render song/a.bms -o ", "a.wav", false);
    assert_done("stage generate song/a.bms -o ", "a.stage", false);
    struct rlimit usual;
    g_assert_no_errno(getrlimit(RLIMIT_FSIZE, &usual));
    g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &(struct rlimit){200, usual.rlim_max}));
    g_autofree char *render = checksum("a.wav");
    g_autoptr(ProgramRun) run = run_line("render song/a.bms --rate 8000 -o ", "a.wav", false);
    g_autofree char *stage = checksum("a.stage");
    g_autoptr(ProgramRun) other =
        run_line("stage generate song/a.bms --seed 1 -o ", "a.stage", false);
    g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &usual));

    assert_contains(run->err, "a.wav: error: file too large");
    assert_contains(other->err, "a.stage: error: file too large");
    g_autofree char *render_after = checksum("a.wav");
    g_autofree char *stage_after = checksum("a.stage");
    g_assert_cmpstr(render_after, ==, render);
    g_assert_cmpstr(stage_after, ==, stage);
    g_autoptr(GDir) folder = g_dir_open(".", 0, NULL);
    for (const char *name; (name = g_dir_read_name(folder));)
        g_assert_false(g_str_has_suffix(name, ".part"));
}

static void test_streams_and_links(void) {
    enter_home();
    assert_done("render song/a.bms -o ", "/dev/null", false);
    g_assert_no_errno(symlink("/proc/self/fd/1", "stdout")); // as /dev/stdout is
    g_autoptr(ProgramRun) run = run_line("stage generate song/a.bms -o ", "stdout", false);
    g_assert_true(g_str_has_prefix(run->out, "// Generated from the chart"));
    g_assert_no_errno(mkfifo("pipe", 0600));
    assert_refused("scores backup ", "pipe", true, "is a pipe or a device");

    put("site/page.html", "");
    g_assert_no_errno(g_chmod("site/page.html", 0640));
    g_assert_no_errno(symlink("site/page.html", "report.html"));
    assert_done("scores report -o ", "report.html", false);
    GStatBuf status;
    g_assert_no_errno(g_stat("site/page.html", &status));
    g_assert_cmpint(status.st_size, >, 0);
    g_assert_cmpint(status.st_mode & 0777, ==, 0640);
    g_assert_true(g_file_test("report.html", G_FILE_TEST_IS_SYMLINK));
}
#endif

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/guard/all-writers", test_every_writer_is_tried_here);
    support_add_unix_test("/guard/own-data", test_own_data_however_it_is_spelt,
                          "making a symbolic link takes a privilege");
    g_test_add_func("/guard/other-letters", test_own_data_in_other_letters);
    g_test_add_func("/guard/sounds", test_sounds_of_a_song);
    g_test_add_func("/guard/inputs", test_pictures_and_other_inputs);
    g_test_add_func("/guard/stages", test_edited_stages);
    g_test_add_func("/guard/skins", test_skin_folders);
    g_test_add_func("/guard/stage-folders", test_stage_folders);
    support_add_unix_test("/guard/failed-write", test_a_failed_write_keeps_the_old_file,
                          "the size of files cannot be limited");
    support_add_unix_test("/guard/streams", test_streams_and_links,
                          "making a symbolic link takes a privilege");
    g_test_add_func("/guard/each-writer", test_each_writer);
    g_test_add_func("/outputs/killed-backup", test_a_killed_backup_is_cleared_away);
    g_test_add_func("/outputs/other-keys", test_a_solution_replaces_no_other_keys);
    return g_test_run();
}
