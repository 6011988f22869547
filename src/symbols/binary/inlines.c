/* dwarf_getscopes would walk a whole unit for each address, and needs .debug_aranges. */
#include "symbols/binary/inlines.h"

#include <dwarf.h>

static bool add_ranges(struct scope_ranges *ranges, Dwarf_Die *entry, size_t scope)
{
    Dwarf_Addr base, start, end;
    /* Code that the linker dropped is left at address 0. */
    for (ptrdiff_t next = 0; (next = dwarf_ranges(entry, next, &base, &start, &end)) > 0;)
        if (start && start < end &&
            !array_push(ranges, (struct scope_range){start, end, (uint32_t)scope, NO_ID}))
            return false;
    return true;
}

/* A caller is numbered before what was inlined into it. */
static int compare_ranges(const void *left, const void *right)
{
    const struct scope_range *a = left, *b = right;
    return a->start != b->start ? COMPARE(a->start, b->start) : COMPARE(a->scope, b->scope);
}

/* The first range that holds the address, going outwards from `range`. */
static uint32_t holder_of(const struct scope_ranges *ranges, uint32_t range, uint64_t address)
{
    while (range != NO_ID && ranges->items[range].end <= address)
        range = ranges->items[range].enclosing;
    return range;
}

static void nest(struct scope_ranges *ranges)
{
    if (ranges->count)
        qsort(ranges->items, ranges->count, sizeof *ranges->items, compare_ranges);
    for (uint32_t i = 1; i < ranges->count; i++)
        ranges->items[i].enclosing = holder_of(ranges, i - 1, ranges->items[i].start);
}

static uint32_t scope_at(const struct scope_ranges *ranges, uint64_t address)
{
    size_t count;
    COUNT_UP_TO(count, ranges->items, ranges->count, start, address);
    uint32_t range = holder_of(ranges, count ? (uint32_t)count - 1 : NO_ID, address);
    return range == NO_ID ? NO_ID : ranges->items[range].scope;
}

static bool index_units(struct inlines *inlines, Dwarf *dwarf)
{
    inlines->is_indexed = true;
    struct unit unit = {0};
    bool ok = true;
    for (Dwarf_CU *at = NULL;
         ok && !dwarf_get_units(dwarf, at, &at, NULL, NULL, &unit.entry, NULL);)
        ok = array_push(&inlines->units, unit) &&
             add_ranges(&inlines->ranges, &unit.entry, inlines->units.count - 1);
    nest(&inlines->ranges);
    return ok;
}

static bool index_calls(struct inlines *inlines, struct unit *unit)
{
    unit->is_indexed = true;
    ARRAY(struct inlined_call) pending = {0}; /* entries of any kind, and the call around each */
    struct inlined_call next = {.caller = NO_ID};
    bool ok = dwarf_child(&unit->entry, &next.entry) || array_push(&pending, next);
    while (ok && pending.count) {
        struct inlined_call at = pending.items[--pending.count];
        next.caller = at.caller;
        ok = dwarf_siblingof(&at.entry, &next.entry) || array_push(&pending, next);
        int tag = dwarf_tag(&at.entry);
        if (tag == DW_TAG_inlined_subroutine) {
            next.caller = (uint32_t)inlines->calls.count;
            ok = ok && array_push(&inlines->calls, at) &&
                 add_ranges(&unit->ranges, &at.entry, next.caller);
        } else if (tag == DW_TAG_subprogram) {
            next.caller = NO_ID;
        }
        ok = ok && (dwarf_child(&at.entry, &next.entry) || array_push(&pending, next));
    }
    free(pending.items);
    nest(&unit->ranges);
    return ok;
}

uint32_t pk_inlined_call_at(struct inlines *inlines, Dwarf *dwarf, uint64_t address)
{
    if (dwarf && !inlines->is_indexed)
        inlines->out_of_memory |= !index_units(inlines, dwarf);
    uint32_t found = scope_at(&inlines->ranges, address);
    if (found == NO_ID)
        return NO_ID;
    struct unit *unit = &inlines->units.items[found];
    if (!unit->is_indexed)
        inlines->out_of_memory |= !index_calls(inlines, unit);
    return scope_at(&unit->ranges, address);
}

const char *pk_inlined_name(struct inlined_call *call)
{
    static const unsigned names[] = {DW_AT_linkage_name, DW_AT_MIPS_linkage_name, DW_AT_name};
    Dwarf_Attribute attribute;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *name =
            dwarf_formstring(dwarf_attr_integrate(&call->entry, names[i], &attribute));
        if (name)
            return name;
    }
    return "";
}

void pk_inlines_free(struct inlines *inlines)
{
    for (size_t i = 0; i < inlines->units.count; i++)
        free(inlines->units.items[i].ranges.items);
    free(inlines->units.items);
    free(inlines->ranges.items);
    free(inlines->calls.items);
}
