/*
 * Rows as figures per function. With --children a sample is in the chains of every row that it
 * passes through, so each row's tree is a lower bound for a call, and the best one is taken.
 */
#include "formats/perf/report/report.h"
#include "formats/perf/stack_writer.h"

struct bound {
    profkit_figures figures; /* from the rows of a function */
    int64_t sum_of_totals;
    int64_t in_trees;
    int64_t in_own_trees; /* of rows without callees, which share no samples */
    bool has_row;
};

struct tables {
    const struct row_run *run;
    struct pair_table keys; /* a caller and a callee, or NO_ID and a function */
    ARRAY(struct bound) bounds;
    bool ok;
};

/* Valid until the next call. After a failure it is a place that nothing reads. */
static struct bound *bound_of(struct tables *tables, struct pair key, struct bound *spare)
{
    uint32_t id = pair_intern(&tables->keys, key);
    tables->ok &= id != NO_ID && array_extend(&tables->bounds, (size_t)id + 1);
    return tables->ok ? &tables->bounds.items[id] : spare;
}

static void add_row(struct tables *tables, const struct row *row)
{
    const struct report *report = tables->run->report;
    const int64_t *numbers = numbers_of(report, row, tables->run->member);
    size_t member = section_of(report, row)->first_member + tables->run->member;
    int64_t self = numbers[COLUMN_PERIOD], total = numbers[COLUMN_CHILDREN];
    if (total > numbers[COLUMN_SELF])
        total = MAX(self, value_share(report->members.items[member].total, total, WHOLE));
    else if (total != PROFKIT_UNKNOWN)
        total = self;
    struct bound spare = {0},
                 *bound = bound_of(tables, (struct pair){NO_ID, row->function}, &spare);
    bound->figures.total = bound->has_row ? MAX(bound->figures.total, total) : total;
    bound->has_row = true;
    if (!value_add(&bound->figures.self, self) ||
        !value_add(&bound->figures.samples, numbers[COLUMN_SAMPLES]))
        pk_part_fail(report->reading->part, PROFKIT_ERROR_INPUT, PART_TOO_LARGE);
    if (!value_add(&bound->sum_of_totals, total))
        bound->sum_of_totals = INT64_MAX;
}

static uint32_t function_at(const struct report *report, uint32_t node)
{
    return report->nodes.items[node].frame & ~FRAME_INLINED;
}

static bool has_self(const struct tables *tables, uint32_t function)
{
    uint32_t id = pair_find(&tables->keys, (struct pair){NO_ID, function});
    return id != NO_ID && tables->bounds.items[id].figures.self;
}

/* One row's chains, in the form that pk_stack_tree_totals takes. */
struct tree {
    struct pair_table frames, keys;
    struct stack_weights weights;
    ARRAY(uint32_t) function_keys, call_keys;
};

/* Below its first values, a fractal's shares leave out the samples that end in the parent. */
static bool is_sure(const struct tables *tables, const struct row *row, const struct tree *tree,
                    uint32_t node)
{
    const struct report *report = tables->run->report;
    const struct node *nodes = report->nodes.items;
    uint32_t parent = nodes[node].parent;
    if (parent == row->root)
        return true;
    if (tree->function_keys.items[parent - row->root] == NO_ID)
        return false;
    return report->style != CHAINS_FRACTAL || !report->callers_come_first ||
           nodes[node].value < 0 || nodes[parent].weight == nodes[row->root].weight ||
           (nodes[parent].parent == row->root && function_at(report, parent) == row->function) ||
           !has_self(tables, function_at(report, parent));
}

/* The function before a node's in its chain, or NO_ID. */
static uint32_t function_before(const struct report *report, const struct row *row, uint32_t node)
{
    uint32_t parent = report->nodes.items[node].parent;
    if (parent != row->root)
        return function_at(report, parent);
    bool starts_at_row = !report->callers_come_first || !numbers_of(report, row, 0)[COLUMN_PERIOD];
    bool is_omitted = function_at(report, node) != row->function &&
                      pk_columns_start_with_symbol(&section_of(report, row)->columns);
    return starts_at_row && is_omitted ? row->function : NO_ID;
}

static bool plant(const struct tables *tables, const struct row *row, struct tree *tree)
{
    const struct report *report = tables->run->report;
    size_t count = row->end - row->root;
    bool ok = array_extend(&tree->frames.pairs, count) &&
              array_extend(&tree->weights.frames, count) &&
              array_extend(&tree->function_keys, count) && array_extend(&tree->call_keys, count);
    for (uint32_t i = 0, node = row->root; ok && i < count; i++, node++) {
        const struct node *at = &report->nodes.items[node];
        tree->frames.pairs.items[i].from = i ? at->parent - row->root : NO_ID;
        tree->weights.frames.items[i].value = at->weight - at->below;
        tree->function_keys.items[i] = tree->call_keys.items[i] = NO_ID;
        if (!i || !is_sure(tables, row, tree, node))
            continue;
        uint32_t function = function_at(report, node), before = function_before(report, row, node);
        struct pair call = report->callers_come_first ? (struct pair){before, function}
                                                      : (struct pair){function, before};
        ok = (tree->function_keys.items[i] =
                  pair_intern(&tree->keys, (struct pair){NO_ID, function})) != NO_ID &&
             (before == NO_ID ||
              (tree->call_keys.items[i] = pair_intern(&tree->keys, call)) != NO_ID);
    }
    return ok;
}

static void add_tree(struct tables *tables, const struct row *row)
{
    const int64_t *numbers = numbers_of(tables->run->report, row, 0);
    struct tree tree = {0};
    bool ok = plant(tables, row, &tree);
    size_t count = tree.keys.pairs.count;
    int64_t *totals = allocate(count, sizeof *totals);
    tables->ok &=
        ok && totals &&
        pk_stack_tree_totals(&tree.frames, &tree.weights, tree.function_keys.items, count,
                             totals) &&
        pk_stack_tree_totals(&tree.frames, &tree.weights, tree.call_keys.items, count, totals);
    for (size_t i = 0; tables->ok && i < count; i++) {
        struct bound spare = {0}, *bound = bound_of(tables, tree.keys.pairs.items[i], &spare);
        if (numbers[COLUMN_CHILDREN] <= numbers[COLUMN_SELF])
            bound->in_own_trees += MIN(totals[i], INT64_MAX - bound->in_own_trees);
        bound->in_trees = MAX(bound->in_trees, MAX(totals[i], bound->in_own_trees));
    }
    free(totals);
    pk_pair_table_free(&tree.frames);
    pk_pair_table_free(&tree.keys);
    free(tree.weights.frames.items);
    free(tree.function_keys.items);
    free(tree.call_keys.items);
}

/* Two rows of one function, such as overloads, may or may not be in the same samples. */
static void settle_total(struct bound *bound)
{
    profkit_figures *figures = &bound->figures;
    figures->calls = figures->primitive_calls = PROFKIT_UNKNOWN;
    if (figures->total == PROFKIT_UNKNOWN)
        return;
    figures->total = MAX(figures->total, figures->self);
    figures->estimated = !bound->has_row || figures->total < bound->sum_of_totals;
    if (figures->estimated)
        figures->total = MAX(figures->total, bound->in_trees);
}

static int64_t total_of(const struct tables *tables, uint32_t function)
{
    return tables->bounds.items[pair_find(&tables->keys, (struct pair){NO_ID, function})]
        .figures.total;
}

void pk_report_add_tables(const struct row_run *run)
{
    profkit_part *part = run->report->reading->part;
    struct tables tables = {run, .ok = true};
    for (size_t i = 0; i < run->count; i++)
        add_row(&tables, run->rows[i]);
    for (size_t i = 0; tables.ok && !run->member && i < run->count; i++)
        if (run->rows[i]->end > run->rows[i]->root + 1)
            add_tree(&tables, run->rows[i]);
    const struct pair *keys = tables.keys.pairs.items;
    for (size_t i = 0; tables.ok && i < tables.bounds.count; i++) {
        if (keys[i].from == NO_ID) {
            settle_total(&tables.bounds.items[i]);
            profkit_part_add_function(part, run->metric, keys[i].to,
                                      &tables.bounds.items[i].figures);
        }
    }
    for (size_t i = 0; tables.ok && i < tables.bounds.count; i++) {
        if (keys[i].from != NO_ID) {
            int64_t limit = MIN(total_of(&tables, keys[i].from), total_of(&tables, keys[i].to));
            profkit_figures figures =
                figures_of_total(MIN(tables.bounds.items[i].in_trees, limit), true);
            profkit_part_add_arc(part, run->metric, keys[i].from, keys[i].to, &figures);
        }
    }
    if (!tables.ok)
        pk_part_fail_memory(part);
    pk_pair_table_free(&tables.keys);
    free(tables.bounds.items);
}
