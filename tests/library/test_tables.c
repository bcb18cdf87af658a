#include "library/table_parse.h"
#include "library/table_store.h"
#include "library_fixture.h"
#include "net/address.h"
#include "net/http.h"
#include "support/server.h"

#include <archive.h>
#include <archive_entry.h>
#include <gio/gio.h>

#define JSON(...) #__VA_ARGS__
#define MD5_A "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"
#define MD5_B "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb"

G_GNUC_PRINTF(2, 3) static void publish(const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *path = g_strconcat("site/", name, NULL);
    g_free(support_write(path, text));
}

// clang-format off
static void publish_table(const char *owned_sha256) {
    publish("old", "HTTP/1.0 302 Found\r\nLocation: /t/page\r\n\r\n");
    publish("t/page", "<html><!-- <meta name=bmstable content=wrong> -->\n"
                      "<META Content='h/表 1?a=1&amp;b=2' NAME=BmsTable>");
    publish("t/h/表 1", "\xEF\xBB\xBF" JSON({
        "name": "Demo", "symbol": "d", "data_url": "../data.json", "level_order": [2, "?", 1, 9],
        "course": [[{"name": "First", "constraint": ["grade_mirror", "gauge_lr2"],
                     "charts": [{"sha256": "%s"}, {"md5": "%s"}]}]]}), owned_sha256, MD5_A);
    publish("t/data.json", JSON([
        {"level": 1, "md5": "", "sha256": "%s"},
        {"level": "1", "md5": "%s", "title": "Absent", "url": "http://127.0.0.1/a", "url_diff": "javascript:x"},
        {"level": "?", "md5": "BBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBB"},
        {"level": 2, "md5": "%s"},
        {"level": 2}]), owned_sha256, MD5_A, MD5_A);
}

static const char OLDER_STYLE[] = JSON({"version": 1, "source": "s",
    "header": {"name": "Old", "symbol": "o", "tag": "★", "data_rule": [{}, {"1": "10", "2": ""}],
               "grade": [{"name": "Dan", "md5": ["aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"],
                          "trophy": [{"name": "gold", "missrate": 1, "scorerate": 85},
                                     {"name": "silver", "missrate": 5.0, "scorerate": 70}]},
                         {"name": "Unnamed chart", "md5": ["aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", ""]}]},
    "data": [[{"level": 1, "md5": "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"}],
             [{"level": 1, "md5": "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb"},
              {"level": 2, "md5": "cccccccccccccccccccccccccccccccc"}]]});
// clang-format on

static const char *levels_of(const Table *table, const char *sha256, const char *md5) {
    g_autoptr(GPtrArray) levels = table_find_levels(table, sha256, md5);
    g_autoptr(GString) titles = g_string_new(NULL);
    for (guint i = 0; i < levels->len; i++)
        g_string_append_printf(titles, "%s ", ((const TableLevel *)levels->pdata[i])->title);
    return g_intern_string(titles->str);
}

static void test_older_style(void) {
    json_t *document = table_parse_json(OLDER_STYLE, strlen(OLDER_STYLE), NULL);
    g_autoptr(Table) table = table_parse(document, NULL);
    json_decref(document);
    g_assert_cmpuint(table->entry_count, ==, 2);
    g_assert_cmpstr(levels_of(table, "", MD5_B), ==, "★10 ");
    g_assert_cmpstr(levels_of(table, "", ""), ==, "");

    g_assert_cmpuint(table->courses->len, ==, 2);
    const TableCourse *course = &g_array_index(table->courses, TableCourse, 0);
    g_autofree char *key =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, MD5_A "\ngauge_lr2\ngrade_mirror\n", -1);
    g_assert_cmpstr(course->key, ==, key);
    g_assert_cmpstr(table_course_trophy(course, 1000, 1700, 10)->name, ==, "gold");
    g_assert_cmpstr(table_course_trophy(course, 1000, 1700, 11)->name, ==, "silver");
    g_assert_null(table_course_trophy(course, 1000, 1399, 0));
}

static const Listing *open_row(Library *library, const char *title) {
    const Listing *listing = library_listing(library);
    for (size_t i = 0; i < listing->row_count; i++)
        if (strcmp(listing->rows[i].title, title) == 0)
            return fixture_open(
                library, (ListingQuery){.address = listing->rows[i].key, .mode = LISTING_ANY_MODE});
    g_error("no row \"%s\" among %s", title, fixture_titles(listing));
}

static void test_a_table_on_the_listings(Server *server, gconstpointer unused) {
    publish_table(fixture_chart("songs/a.bms", "#TITLE Owned"));
    g_autoptr(LibraryConfig) config = fixture_config();
    g_autoptr(Library) library = library_new(config);
    library_add_table(library, server_address(server, "http", "old"));
    const ListingQuery top = {.address = LISTING_TOP, .mode = LISTING_ANY_MODE};
    assert_contains(fixture_titles(fixture_open(library, top)), "|Demo(1)|");
    g_assert_cmpstr(fixture_titles(open_row(library, "Demo")), ==, "d2(0)|d?(0)|d1(1)|Courses(1)");

    const Listing *level = open_row(library, "d1");
    g_assert_cmpstr(fixture_titles(level), ==, "Owned|Absent?");
    g_assert_cmpstr(level->rows[1].entry->url, ==, "http://127.0.0.1/a");
    g_assert_cmpstr(level->rows[1].entry->url_diff, ==, "");

    CourseRecord result = {.source = SCORE_SOURCE_LIVE,
                           .name = "First",
                           .rules = "lr2",
                           .gauge_type = "course",
                           .lamp = "normal",
                           .course_key =
                               g_array_index(level->rows[0].table->courses, TableCourse, 0).key};
    g_autofree char *scores = scores_default_path();
    g_auto(SaveOutcome) outcome = scores_save_course(scores, &result);
    g_assert_cmpint(outcome.status, ==, SAVE_STORED);
    library_scores_changed(library);
    fixture_open(library, top);
    open_row(library, "Demo");
    const ListingRow *course = open_row(library, "Courses")->rows;
    g_assert_true(course->charts[0] != NULL && course->charts[1] == NULL);
    g_assert_cmpint(course->lamp_rank, ==, 4);

    library_remove_table(library, course->table);
    g_assert_null(strstr(fixture_titles(fixture_open(library, top)), "Demo"));
}

static void test_commands(Server *server, gconstpointer unused) {
    publish_table(fixture_chart("songs/a.bms", ""));
    support_run_free(support_run("scan", fixture_path("songs"), NULL));
    g_autoptr(ProgramRun) added =
        support_run("table", "add", server_address(server, "http", "t/page"), "--json", NULL);
    g_assert_cmpfloat(support_number(added, "charts"), ==, 3);
    g_assert_cmpfloat(support_number(added, "owned"), ==, 1);

    publish("t/data.json", "[{\"level\": 1, \"md5\": \"%s\"}]", MD5_A);
    g_autoptr(ProgramRun) updated = support_run("table", "update", "--json", NULL);
    g_assert_cmpfloat(support_number(updated, "charts"), ==, 1);

    publish("t/data.json", "[\n{");
    g_autoptr(ProgramRun) failed = support_run("table", "update", "demo", NULL);
    g_assert_cmpint(failed->status, ==, 1);
    assert_contains(failed->err, "error: ../data.json: line 2: not valid JSON");
    g_autoptr(ProgramRun) listed = support_run("table", "list", "--json", NULL);
    g_assert_cmpuint(json_array_size(listed->lines), ==, 1);
    g_assert_cmpfloat(support_number(listed, "charts"), ==, 1);

    support_run_free(support_run("table", "remove", "d", NULL));
    g_autoptr(ProgramRun) gone = support_run("table", "list", "Demo", NULL);
    assert_contains(gone->err, "no such table");
}

static void test_odd_escapes(void) {
    static const char *const CASES[][2] = {
        {"a\\u0000b", "a b"},
        {"a\\\\u0000", "a\\u0000"},
        {"\\\\\\u0000", "\\ "},
        {"\\ud83d\\ude00", "😀"},
        {"\\ud83d!\\ude00", "\uFFFD!\uFFFD"},
        {"\\ud83d\\ud83d\\ude00", "\uFFFD😀"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *text = g_strdup_printf("{\"%s\": \"%s\"}", CASES[i][0], CASES[i][0]);
        json_t *object = table_parse_json(text, strlen(text), NULL);
        g_assert_cmpstr(json_string_value(json_object_get(object, CASES[i][1])), ==, CASES[i][1]);
        json_decref(object);
    }
}

static void test_a_chart_under_two_levels(void) {
    const char *owned = fixture_chart("songs/a.bms", "#TITLE Anvil");
    publish("h.json", JSON({"name" : "Drills", "symbol" : "x", "data_url" : "d.json"}));
    // clang-format off
    publish("d.json", JSON([
        {"level": "jacks", "sha256": "%s"}, {"level": "chords", "sha256": "%s", "md5": "%s"},
        {"level": "jacks", "sha256": "%s"}, {"level": "trills", "md5": "%s"},
        {"level": "jacks", "md5": "%s", "title": "Flint"}]),
        owned, owned, MD5_A, owned, MD5_A, MD5_B);
    // clang-format on
    support_run_free(support_run("scan", fixture_path("songs"), NULL));
    g_autoptr(ProgramRun) added =
        support_run("table", "add", fixture_path("site/h.json"), "--json", NULL);
    g_assert_cmpfloat(support_number(added, "levels"), ==, 3);
    g_assert_cmpfloat(support_number(added, "charts"), ==, 2);
    g_assert_cmpfloat(support_number(added, "owned"), ==, 1);

    g_autoptr(LibraryConfig) config = fixture_config();
    g_autoptr(Library) library = library_new(config);
    const Listing *top =
        fixture_open(library, (ListingQuery){.address = LISTING_TOP, .mode = LISTING_ANY_MODE});
    assert_contains(fixture_titles(top), "|Drills(1)|");
    g_assert_cmpstr(levels_of(top->tables->pdata[0], owned, MD5_A), ==, "xjacks xchords xtrills ");
    g_assert_cmpstr(fixture_titles(open_row(library, "Drills")), ==,
                    "xjacks(1)|xchords(1)|xtrills(0)");
}

static void test_a_course_with_a_bad_hash(void) {
    const char *owned = fixture_chart("songs/a.bms", "");
    g_autoptr(ProgramRun) info =
        support_run("chart", "info", fixture_path("songs/a.bms"), "--json", NULL);
    // clang-format off
    publish("h.json", JSON({"name": "Dan", "data_url": "d.json", "course": [
        {"name": "Typo", "md5": ["%s", "12345"]},
        {"name": "Twice", "md5": ["oops"], "sha256": ["%s"]},
        {"name": "Stale", "charts": [{"sha256": "%s", "md5": "%s"}]}]}),
        MD5_A, owned, MD5_A MD5_B, support_text(info, "md5"));
    publish("d.json", JSON([{"level": 1, "md5": "%s", "title": "Anvil"}]), MD5_A);
    // clang-format on
    g_autoptr(ProgramRun) added = support_run("table", "add", fixture_path("site/h.json"), NULL);
    assert_contains(added->err, "the course 'Typo' cannot be played");
    g_assert_null(strstr(added->err, "Twice"));

    g_autoptr(LibraryConfig) config = fixture_config();
    g_autoptr(Library) library = library_new(config);
    fixture_open(library, (ListingQuery){.address = LISTING_TOP, .mode = LISTING_ANY_MODE});
    open_row(library, "Dan");
    const Listing *courses = open_row(library, "Courses");
    g_assert_cmpstr(fixture_titles(courses), ==, "Typo|Twice|Stale");
    g_assert_cmpuint(courses->rows[0].chart_count, ==, 2);
    g_assert_cmpstr(g_array_index(courses->rows[0].course->charts, TableEntry, 0).title, ==,
                    "Anvil");
    g_assert_false(listing_row_has_all_charts(&courses->rows[0]));
    g_assert_true(listing_row_has_all_charts(&courses->rows[1]));
    g_assert_true(listing_row_has_all_charts(&courses->rows[2]));
}

static const char *failure_of(const char *source) {
    g_autoptr(LibraryConfig) config = fixture_config();
    g_autoptr(GError) error = NULL;
    g_autoptr(Table) table = table_store_add(config, source, NULL, &error);
    return table == NULL ? g_intern_string(error->message) : NULL;
}

static void test_the_web_leads_only_to_the_web(Server *server, gconstpointer unused) {
    publish_table(fixture_chart("songs/a.bms", ""));
    g_assert_null(failure_of(fixture_path("site/t/page")));

    g_autofree char *file = g_filename_to_uri(fixture_path("site/t/data.json"), NULL, NULL);
    publish("to-file", "{\"name\": \"x\", \"data_url\": \"%s\"}", file);
    publish("moved-to-file", "HTTP/1.0 302 Found\r\nLocation: %s\r\n\r\n", file);
    publish("moved-to-ftp", "HTTP/1.0 302 Found\r\nLocation: %s\r\n\r\n",
            server_address(server, "ftp", "x"));
    publish("circle", "HTTP/1.0 302 Found\r\nLocation: /circle\r\n\r\n");
    publish("huge", "HTTP/1.0 200 OK\r\nContent-Length: 999999999\r\n\r\n");
    publish("plain", "<html></html>");
    static const char *const CASES[][2] = {
        {"to-file", "only http and https"},
        {"moved-to-file", "only http and https"},
        {"moved-to-ftp", "only http and https"},
        {"circle", "redirects"},
        {"huge", "limit of 64 MB"},
        {"absent", "status 404"},
        {"plain", "bmstable"},
        {"t/data.json", "not a table's header"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        assert_contains(failure_of(server_address(server, "http", CASES[i][0])), CASES[i][1]);
    assert_contains(failure_of(server_address(server, "ftp", "x")), "only http and https");
}

static void test_download_limits(Server *server, gconstpointer unused) {
    publish("five", "12345");
    publish("slow", "hang");
    static const struct {
        const char *name;
        size_t most_bytes;
        const char *cause;
    } CASES[] = {
        {"five", 5, NULL}, {"five", 4, "larger than the limit"}, {"slow", 5, "limit of 1 seconds"}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GByteArray) body = g_byte_array_new();
        HttpRequest request = {.address = server_address(server, "http", CASES[i].name),
                               .most_bytes = CASES[i].most_bytes,
                               .most_seconds = strcmp(CASES[i].name, "slow") == 0 ? 1 : 60,
                               .body = body};
        g_autoptr(GError) error = NULL;
        g_assert_cmpint(http_get(&request, &error), ==, CASES[i].cause == NULL);
        g_free(request.final_address);
        if (CASES[i].cause != NULL)
            assert_contains(error->message, CASES[i].cause);
        else
            g_assert_cmpuint(body->len, ==, 5);
    }
}

// None of these is connected to.
static void test_which_addresses_are_public(void) {
    static const char *const PRIVATE[] = {"127.0.0.1",
                                          "127.9.9.9",
                                          "0.0.0.0",
                                          "10.1.2.3",
                                          "172.16.0.1",
                                          "172.31.255.255",
                                          "192.168.0.1",
                                          "169.254.1.1",
                                          "100.64.0.1",
                                          "224.0.0.1",
                                          "255.255.255.255",
                                          "::",
                                          "::1",
                                          "fe80::1",
                                          "fd00::1",
                                          "ff02::1",
                                          "::ffff:127.0.0.1",
                                          "::10.0.0.1",
                                          "64:ff9b::a00:1",
                                          "2002:c0a8:1::",
                                          "not an address"};
    static const char *const PUBLIC[] = {"203.0.113.7", "172.32.0.1", "100.128.0.1", "2001:db8::1",
                                         "::ffff:203.0.113.7"};
    for (size_t i = 0; i < G_N_ELEMENTS(PRIVATE); i++)
        g_assert_false(address_is_public(PRIVATE[i], NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(PUBLIC); i++)
        g_assert_true(address_is_public(PUBLIC[i], "192.168.0.2"));
    g_assert_false(address_is_public("203.0.113.7", "203.0.113.7"));
    g_assert_false(address_is_public("2001:db8:0:1::1", "2001:db8:0:1::2"));
    g_assert_true(address_is_public("2001:db8:0:2::1", "2001:db8:0:1::2"));

    g_assert_true(address_names_home("http://[::1]:8000/t"));
    g_assert_true(address_names_home("http://NAS.local/t"));
    g_assert_false(address_names_home("http://localhost@tables.example/t"));
    g_assert_false(address_names_home("http://127.0.0.1.tables.example/t"));
}

static bool only_the_first_is_public(const char *address, const char *own) {
    return g_str_equal(address, "127.0.0.1");
}

// As a name that resolves otherwise the second time.
static bool is_public_until_connected(const char *address, const char *own) {
    return own == NULL;
}

static void assert_refused(HttpRequest request) {
    g_autoptr(GByteArray) body = g_byte_array_new();
    request.body = body;
    request.most_bytes = 1000;
    request.most_seconds = 60;
    g_autoptr(GError) error = NULL;
    g_assert_false(http_get(&request, &error));
    g_free(request.final_address);
    assert_contains(error->message, "your own machine or network");
    g_assert_cmpuint(body->len, ==, 0);
}

// Every address here is this test's own server.
static void test_the_internet_cannot_lead_home(Server *server, gconstpointer unused) {
    publish("private", "text");
    static const char *const HOSTS[] = {"127.0.0.1", "localhost", "0x7f.1", "2130706433"};
    for (size_t i = 0; i < G_N_ELEMENTS(HOSTS); i++) {
        g_autofree char *address = g_strdup_printf("http://%s:%u/private", HOSTS[i], server->port);
        assert_refused((HttpRequest){.address = address, .is_from_internet = true});
    }
    g_assert_cmpint(server->connections, ==, 0);

    Server home;
    server_start_on(&home, "127.0.0.2");
    publish("moved", "HTTP/1.0 302 Found\r\nLocation: http://127.0.0.2:%u/private\r\n\r\n",
            home.port);
    assert_refused((HttpRequest){.address = server_address(server, "http", "moved"),
                                 .is_public = only_the_first_is_public});
    g_assert_cmpint(server->connections, ==, 1);
    g_assert_cmpint(home.connections, ==, 0);
    server_stop(&home, NULL);

    assert_refused((HttpRequest){.address = server_address(server, "http", "private"),
                                 .is_public = is_public_until_connected});
}

#define SOUNDS "#ARTIST Zed\n#WAV01 air_kick.wav\n#WAV02 air_snare.wav\n#00111:0102\n"

// Returns the SHA-256 of its chart.
static const char *publish_song(const char *name) {
    const char *sha256 = fixture_chart("plain.bms", SOUNDS "#TITLE Air");
    g_autofree char *chart = NULL;
    g_assert_true(g_file_get_contents(fixture_path("plain.bms"), &chart, NULL, NULL));
    const char *const members[][2] = {
        {"air/a.bms", chart}, {"air/air_kick.wav", "kick"}, {"air/air_snare.wav", "snare"}};
    struct archive *archive = archive_write_new();
    archive_write_set_format_zip(archive);
    g_assert_cmpint(archive_write_open_filename(archive, fixture_path(name)), ==, ARCHIVE_OK);
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++) {
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, members[i][0]);
        archive_entry_set_mode(entry, AE_IFREG | 0644);
        archive_entry_set_size(entry, (la_int64_t)strlen(members[i][1]));
        archive_write_header(archive, entry);
        archive_write_data(archive, members[i][1], strlen(members[i][1]));
        archive_entry_free(entry);
    }
    archive_write_free(archive);
    return sha256;
}

static LibraryNotice *download_missing(Library *library, size_t expected_count) {
    const ListingQuery level = {.search = "d1", .mode = LISTING_ANY_MODE};
    const Listing *listing = fixture_open(library, level);
    ChartDownload *download = chart_download_new();
    for (size_t i = 0; i < listing->row_count; i++)
        chart_download_add(download, listing->rows[i].table, listing->rows[i].entry);
    g_assert_cmpuint(chart_download_count(download), ==, expected_count);
    library_download(library, download);
    fixture_open(library, level);
    g_assert_cmpint(library_status(library).charts_to_download, ==, 0);
    LibraryNotice *notice;
    while ((notice = library_next_notice(library))->kind != LIBRARY_NOTICE_DOWNLOADED)
        library_notice_free(notice);
    return notice;
}

static void test_a_level_is_downloaded(Server *server, gconstpointer unused) {
    const char *plain = publish_song("site/air pack.ZIP");
    const char *extra = fixture_chart("site/extra.bme", SOUNDS "#TITLE Air [EX]");
    const char *song = server_address(server, "http", "air pack.ZIP?dl=1");
    const char *page = server_address(server, "http", "page.html");
    // clang-format off
    publish("h", JSON({"name": "Demo", "symbol": "d", "data_url": "rows"}));
    publish("rows", JSON([{"level": 1, "sha256": "%s", "url": "%s", "url_diff": "%s"},
                          {"level": 1, "sha256": "%s", "url": "%s"},
                          {"level": 1, "md5": "%s", "title": "Dead", "url": "%s", "url_diff": "%s"},
                          {"level": 1, "md5": "%s", "title": "Page", "url": "%s"}]),
            extra, song, server_address(server, "http", "extra.bme"), plain, song,
            MD5_A, page, server_address(server, "http", "absent.zip"), MD5_B, page);
    // clang-format on
    g_autoptr(LibraryConfig) config = fixture_config();
    g_autoptr(Library) library = library_new(config);
    library_add_table(library, server_address(server, "http", "h"));
    g_autoptr(LibraryNotice) notice = download_missing(library, 3);
    g_assert_cmpstr(fixture_titles(library_listing(library)), ==, "Air|Air|Dead?|Page?");
    g_assert_cmpuint(notice->added, ==, 2);
    assert_contains(notice->cause, "status 404");
    g_assert_cmpstr(notice->link, ==, page);
    g_assert_cmpint(server->connections, ==, 5); // the song came once
    g_assert_null(strstr(fixture_files(config->data), "installing"));
}

static void test_a_stored_table_from_the_internet(Server *server, gconstpointer unused) {
    json_t *header = json_pack("{s:s, s:s}", "name", "Far", "symbol", "d");
    json_t *rows = json_pack("[{s:i, s:s, s:s}]", "level", 1, "sha256", publish_song("site/a.zip"),
                             "url", server_address(server, "http", "a.zip"));
    g_autoptr(LibraryConfig) config = fixture_config();
    table_free(table_store_put(config, "https://tables.example/t", header, rows, 0, NULL));
    json_decref(header);
    json_decref(rows);
    g_autoptr(Library) library = library_new(config);
    g_autoptr(LibraryNotice) notice = download_missing(library, 1);
    assert_contains(notice->cause, "your own machine or network");
    g_assert_cmpint(server->connections, ==, 0);
}

int main(int argc, char **argv) {
    g_setenv("no_proxy", "*", true);
    support_init(&argc, &argv);
    g_test_add_func("/tables/older-style", test_older_style);
    g_test_add_func("/tables/odd-escapes", test_odd_escapes);
    g_test_add_func("/tables/a-chart-under-two-levels", test_a_chart_under_two_levels);
    g_test_add_func("/tables/a-course-with-a-bad-hash", test_a_course_with_a_bad_hash);
    g_test_add("/tables/a-table-on-the-listings", Server, NULL, server_start,
               test_a_table_on_the_listings, server_stop);
    g_test_add("/tables/commands", Server, NULL, server_start, test_commands, server_stop);
    g_test_add("/tables/the-web-leads-only-to-the-web", Server, NULL, server_start,
               test_the_web_leads_only_to_the_web, server_stop);
    g_test_add("/tables/download-limits", Server, NULL, server_start, test_download_limits,
               server_stop);
    g_test_add_func("/tables/which-addresses-are-public", test_which_addresses_are_public);
    g_test_add("/tables/the-internet-cannot-lead-home", Server, NULL, server_start,
               test_the_internet_cannot_lead_home, server_stop);
    g_test_add("/tables/a-level-is-downloaded", Server, NULL, server_start,
               test_a_level_is_downloaded, server_stop);
    g_test_add("/tables/a-stored-table-from-the-internet", Server, NULL, server_start,
               test_a_stored_table_from_the_internet, server_stop);
    return g_test_run();
}
