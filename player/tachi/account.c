#include "tachi/account.h"

#include "base/error.h"
#include "base/file_draft.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/profiles.h"
#include "base/text.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define GROUP "tachi"
#define LETTERS_AND_DIGITS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS

enum { PRIVATE_FOLDER = 0700, TAG_LENGTH = 16 };

// ---- What the player types ----

static bool is_made_of(const char *text, const char *characters) {
    return text[strspn(text, characters)] == '\0';
}

// An input method gives full-width letters, and an editor a BOM.
static char *plain(const char *text) {
    g_autofree char *decoded = text_decode_8bit(text, strlen(text));
    return g_strstrip(g_utf8_normalize(decoded, -1, G_NORMALIZE_NFKC));
}

static bool is_this_machine(const char *host) {
    g_autoptr(GInetAddress) address = g_inet_address_new_from_string(host);
    return address ? g_inet_address_get_is_loopback(address) : g_str_equal(host, "localhost");
}

// The address is put together again from plain parts, so that libcurl cannot read it otherwise.
char *tachi_server_address(const char *text, GError **error) {
    enum { HTTPS_PORT = 443 };
    g_autofree char *typed = plain(text);
    bool has_scheme = strstr(typed, "://") != NULL;
    g_autofree char *whole = g_strconcat(has_scheme ? "" : "https://", typed, NULL);
    g_autoptr(GUri) uri = g_uri_parse(whole, G_URI_FLAGS_ENCODED_PATH, NULL);
    g_autofree char *host =
        g_ascii_strdown(uri && g_uri_get_host(uri) ? g_uri_get_host(uri) : "", -1);
    bool is_host = g_hostname_is_ip_address(host) ? !strchr(host, '%')
                                                  : is_made_of(host, LETTERS_AND_DIGITS ".-");
    // A lone word is likelier the key, which a name server must not hear.
    if (!*host || !is_host || (!has_scheme && !strchr(host, '.')) || g_uri_get_userinfo(uri) ||
        !is_made_of(g_uri_get_path(uri), LETTERS_AND_DIGITS "/._~-")) {
        error_set(error, ERROR_BAD_INPUT, _("that is not a server's address, such as %s"),
                  TACHI_USUAL_SERVER);
        return NULL;
    }
    const char *scheme = g_uri_get_scheme(uri);
    bool is_secure = g_str_equal(scheme, "https");
    if (!is_secure && !(g_str_equal(scheme, "http") && is_this_machine(host))) {
        error_set(error, ERROR_BAD_INPUT,
                  _("a key goes only over https, or over http to this machine"));
        return NULL;
    }
    g_autoptr(GRegex) ending = g_regex_new("(/api/v1)?/*$", 0, 0, NULL);
    g_autofree char *path =
        g_regex_replace_literal(ending, g_uri_get_path(uri), -1, 0, "", 0, NULL);
    int port = is_secure && g_uri_get_port(uri) == HTTPS_PORT ? -1 : g_uri_get_port(uri);
    return g_uri_join(G_URI_FLAGS_ENCODED_PATH, scheme, NULL, host, port, path, NULL, NULL);
}

const char *tachi_server_label(const char *address) {
    return strstr(address, "://") + strlen("://");
}

char *tachi_key_from_text(const char *text, GError **error) {
    g_autofree char *key = plain(text);
    if (!*key)
        error_set(error, ERROR_BAD_INPUT, _("no key was given"));
    else if (strlen(key) > LIMIT_TACHI_KEY_BYTES || !is_made_of(key, LETTERS_AND_DIGITS "-._~+/="))
        error_set(error, ERROR_BAD_INPUT,
                  _("that is not a key, which is one word of letters and digits"));
    else
        return g_steal_pointer(&key);
    return NULL;
}

// ---- The file ----

char *tachi_account_path(void) {
    return profile_data_path("tachi/account");
}

// NULL if a part is missing or unfit.
static TachiAccount *account_from_text(const char *text) {
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (!g_key_file_load_from_data(file, text, strlen(text), G_KEY_FILE_NONE, NULL))
        return NULL;
    g_autofree char *server = g_key_file_get_string(file, GROUP, "server", NULL);
    g_autofree char *key = g_key_file_get_string(file, GROUP, "key", NULL);
    g_autoptr(TachiAccount) account = g_new(TachiAccount, 1);
    *account = (TachiAccount){.server = server ? tachi_server_address(server, NULL) : NULL,
                              .key = key ? tachi_key_from_text(key, NULL) : NULL,
                              .user_id = g_key_file_get_int64(file, GROUP, "user", NULL),
                              .name = g_key_file_get_string(file, GROUP, "name", NULL),
                              .may_submit = g_key_file_get_boolean(file, GROUP, "may_submit", NULL),
                              .linked_us = g_key_file_get_int64(file, GROUP, "linked", NULL)};
    bool is_whole = account->server && account->key && account->name && account->linked_us;
    return is_whole ? g_steal_pointer(&account) : NULL;
}

TachiAccount *tachi_account_load(GError **error) {
    g_autofree char *path = tachi_account_path();
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return NULL;
    g_autofree char *text = file_read(path, LIMIT_SETTINGS_BYTES, NULL, NULL);
    TachiAccount *account = text ? account_from_text(text) : NULL;
    if (!account)
        error_set(error, ERROR_BAD_INPUT, _("%s cannot be read; link the account again"), path);
    return account;
}

TachiAccount *tachi_account_require(GError **error) {
    g_autoptr(GError) failure = NULL;
    TachiAccount *account = tachi_account_load(&failure);
    if (failure)
        g_propagate_error(error, g_steal_pointer(&failure));
    else if (!account)
        error_set(error, ERROR_NOT_FOUND,
                  "no Tachi account is linked; `beatfall tachi link SERVER` links one");
    return account;
}

void tachi_account_free(TachiAccount *account) {
    if (!account)
        return;
    g_free(account->server);
    g_free(account->key);
    g_free(account->name);
    g_free(account);
}

bool tachi_account_save(const TachiAccount *account, GError **error) {
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_set_string(file, GROUP, "server", account->server);
    g_key_file_set_string(file, GROUP, "key", account->key);
    g_key_file_set_int64(file, GROUP, "user", account->user_id);
    g_key_file_set_string(file, GROUP, "name", account->name);
    g_key_file_set_boolean(file, GROUP, "may_submit", account->may_submit);
    g_key_file_set_int64(file, GROUP, "linked", account->linked_us);
    g_autofree char *text = g_key_file_to_data(file, NULL, NULL);

    g_autofree char *path = tachi_account_path();
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, PRIVATE_FOLDER) != 0)
        return error_set_errno(error, errno);
    g_autoptr(FileDraft) draft = file_draft_new_private(path, error);
    return draft && file_draft_write(draft, text, strlen(text), error) &&
           file_draft_commit(draft, error);
}

bool tachi_account_delete(GError **error) {
    g_autofree char *path = tachi_account_path();
    return g_unlink(path) == 0 || errno == ENOENT || error_set_errno(error, errno);
}

char *tachi_account_tag(const TachiAccount *account) {
    g_autofree char *both =
        g_strdup_printf("%s %" G_GINT64_FORMAT, account->server, account->user_id);
    char *tag = g_compute_checksum_for_string(G_CHECKSUM_SHA256, both, -1);
    tag[TAG_LENGTH] = '\0';
    return tag;
}
