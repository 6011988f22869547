/* The fields of a message between ranks of one program, in the machine's own layout. */
#ifndef MPI_FIELDS_H
#define MPI_FIELDS_H

#include "mpi/message.h"

#include <string.h>

static inline void put_number(struct message *message, uint64_t number)
{
    pk_message_add(message, &number, sizeof number);
}

static inline void put_string(struct message *message, const char *string)
{
    pk_message_add(message, string, strlen(string) + 1);
}

static inline uint64_t get_number(const char **at)
{
    uint64_t number;
    memcpy(&number, *at, sizeof number);
    *at += sizeof number;
    return number;
}

static inline const char *get_string(const char **at)
{
    const char *string = *at;
    *at += strlen(string) + 1;
    return string;
}

#endif
