#include "input/devices/debounce.h"

// A control that is held, or has only just been let go.
typedef struct {
    ControlChange passed; // the last that was passed on
    bool is_down;         // as the device last said
} Contact;

struct Debounce {
    ChangeSink sink;
    int64_t window_us;
    GArray *contacts;
};

Debounce *debounce_new(ChangeSink sink) {
    Debounce *debounce = g_new0(Debounce, 1);
    debounce->sink = sink;
    debounce->contacts = g_array_new(false, false, sizeof(Contact));
    return debounce;
}

void debounce_free(Debounce *debounce) {
    g_array_unref(debounce->contacts);
    g_free(debounce);
}

void debounce_set_window_us(Debounce *debounce, int64_t window_us) {
    debounce->window_us = window_us;
}

static Contact *contact_at(const Debounce *debounce, unsigned index) {
    return &g_array_index(debounce->contacts, Contact, index);
}

static void pass(Debounce *debounce, Contact *contact, int64_t system_us) {
    contact->passed.down = contact->is_down;
    contact->passed.system_us = system_us;
    debounce->sink.take(debounce->sink.data, contact->passed);
}

void debounce_pass_time(Debounce *debounce, int64_t now_us) {
    for (unsigned i = debounce->contacts->len; i-- > 0;) {
        Contact *contact = contact_at(debounce, i);
        int64_t closes_us = contact->passed.system_us + debounce->window_us;
        if (now_us >= closes_us && contact->is_down != contact->passed.down)
            pass(debounce, contact, closes_us);
        if (!contact->passed.down && now_us >= contact->passed.system_us + debounce->window_us)
            g_array_remove_index(debounce->contacts, i);
    }
}

void debounce_take(Debounce *debounce, ControlChange change) {
    debounce_pass_time(debounce, change.system_us);
    for (unsigned i = 0; i < debounce->contacts->len; i++) {
        Contact *contact = contact_at(debounce, i);
        if (!control_matches(contact->passed.control, change.control))
            continue;
        contact->is_down = change.down;
        bool is_settled = change.system_us >= contact->passed.system_us + debounce->window_us;
        if (is_settled && contact->is_down != contact->passed.down)
            pass(debounce, contact, change.system_us);
        return;
    }
    if (change.down) {
        Contact contact = {.passed = change, .is_down = true};
        g_array_append_val(debounce->contacts, contact);
        debounce->sink.take(debounce->sink.data, change);
    }
}

void debounce_release_pad(Debounce *debounce, int pad, int64_t now_us) {
    for (unsigned i = 0; i < debounce->contacts->len; i++) {
        Contact *contact = contact_at(debounce, i);
        if (contact->passed.control.pad != pad)
            continue;
        contact->is_down = false;
        if (contact->passed.down)
            pass(debounce, contact, now_us);
    }
}
