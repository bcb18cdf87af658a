#include "net/http.h"

#include "base/error.h"
#include "base/module.h"
#include "net/address.h"
#include "net/http_module.h"
#include "platform/platform.h"

#include <gio/gio.h>

static bool is_public(const HttpRequest *request, const char *address, const char *own) {
    return (request->is_public != NULL ? request->is_public : address_is_public)(address, own);
}

// A name that cannot be resolved here is left to fail in libcurl, or to a proxy, which may be
// at home too.
static bool guard(HttpRequest *request, const char *host, const char *own) {
    g_autoptr(GResolver) resolver = g_resolver_get_default();
    g_autolist(GInetAddress) addresses = g_resolver_lookup_by_name(resolver, host, NULL, NULL);
    g_autofree char *written = g_strconcat("http://", host, NULL);
    bool has_public = false, has_private = addresses == NULL && address_names_home(written);
    for (const GList *each = addresses; each != NULL; each = each->next) {
        g_autofree char *address = g_inet_address_to_string(each->data);
        *(is_public(request, address, own) ? &has_public : &has_private) = true;
    }
    request->is_from_internet |= has_public;
    return !(request->is_from_internet && has_private);
}

char *http_escape_address(const char *address) {
    return g_uri_escape_string(
        address,
        G_URI_RESERVED_CHARS_GENERIC_DELIMITERS G_URI_RESERVED_CHARS_SUBCOMPONENT_DELIMITERS "%",
        false);
}

bool http_get(HttpRequest *request, GError **error) {
    const HttpModule *module = module_load("http_module", error);
    if (module == NULL)
        return false;
    platform_survive_lost_readers(); // on a thread, libcurl leaves a dropped TLS link to us
    g_autofree char *cause = module->get(request, guard);
    return cause == NULL || error_set(error, ERROR_FAILED, "%s", cause);
}

bool http_call(HttpCall *call, GError **error) {
    const HttpModule *module = module_load("http_module", error);
    if (module == NULL)
        return false;
    platform_survive_lost_readers();
    g_autofree char *cause = module->call(call);
    return cause == NULL || error_set(error, ERROR_FAILED, "%s", cause);
}
