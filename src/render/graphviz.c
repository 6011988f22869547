#include "render/graphviz.h"

#ifdef PROFKIT_HAVE_GRAPHVIZ

#include <gvc.h>
#include <pthread.h>
#include <stdlib.h>

/* Graphviz keeps global state: two threads crash it even with a context each. */
static pthread_mutex_t graphviz_lock = PTHREAD_MUTEX_INITIALIZER;

/* Never freed: the Pango plugin of 2.42 keeps a pointer into it from one layout to the next. */
static GVC_t *context;

static int ignore_message(char *message)
{
    (void)message;
    return 0;
}

/* Returns the step that failed, or NULL. */
static const char *render(const char *dot, const char *format, FILE *memory)
{
    if (!context)
        context = gvContext();
    Agraph_t *graph = agmemread(dot);
    const char *failure = NULL;
    if (!graph)
        failure = "read";
    else if (gvLayout(context, graph, "dot"))
        failure = "lay out";
    else if (gvRender(context, graph, format, memory))
        failure = "render";
    if (graph) {
        gvFreeLayout(context, graph);
        agclose(graph);
    }
    return failure;
}

/* On a write error Graphviz reports success or exits, so it only ever writes to memory. */
bool pk_graphviz_render(const char *dot, const char *format, FILE *stream, profkit_error *error)
{
    char *bytes = NULL;
    size_t size = 0;
    FILE *memory = open_memstream(&bytes, &size);
    if (!memory)
        return fail_memory(error);

    pthread_mutex_lock(&graphviz_lock);
    agusererrf previous = agseterrf(ignore_message);
    const char *failure = render(dot, format, memory);
    agseterrf(previous);
    pthread_mutex_unlock(&graphviz_lock);

    bool ok = !fclose(memory) || fail_memory(error);
    if (ok && (failure || !size))
        ok = fail(error, PROFKIT_ERROR_OUTPUT,
                  "Graphviz could not %s the graph for %s; pipe the DOT text to dot to see why",
                  failure ? failure : "render", format);
    if (ok)
        fwrite(bytes, 1, size, stream);
    free(bytes);
    return ok;
}

#else

bool pk_graphviz_render(const char *dot, const char *format, FILE *stream, profkit_error *error)
{
    (void)dot;
    (void)stream;
    return fail(error, PROFKIT_ERROR_OUTPUT,
                "this build cannot write %s: install libgraphviz-dev (or graphviz-devel) and "
                "rebuild, or pipe the DOT text to dot -T%s",
                format, format);
}

#endif
