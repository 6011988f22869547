/* Renderers print numbers for programs to read, so the caller's decimal comma must not show. */
#ifndef RENDER_C_LOCALE_H
#define RENDER_C_LOCALE_H

#include <locale.h>

/* Switches this thread alone. Returns what to give to c_locale_leave. */
static inline locale_t c_locale_enter(void)
{
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static inline void c_locale_leave(locale_t previous)
{
    locale_t ours = uselocale(previous);
    if (ours != previous)
        freelocale(ours);
}

#endif
