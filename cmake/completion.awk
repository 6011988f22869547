# Turns a command's --help into its completion: awk -v command=NAME -v shell=bash|zsh -f THIS.
# The help may be followed by the command's refusal of an unknown format, which lists the others.

/^Usage:.* PROGRAM/ { runs_program = 1 }

/unknown input format/ {
    formats = $0
    sub(/.*choose from /, "", formats)
    gsub(/,/, "", formats)
}

# "  -o, --output FILE   what it does", or the same without the short form.
/^  (-[A-Za-z],|   ) --/ {
    count++
    for (field = 1; $field ~ /^-/; field++) {
        names[count] = names[count] (field > 1 ? " " : "") $field
        sub(/,$/, "", names[count])
    }
    if ($field ~ /^\[?[A-Z][A-Z]|^N$/)
        argument[count] = $(field++)
    for (; field <= NF; field++)
        describe($field)
    is_in_option = 1
    next
}

is_in_option && /^       / {
    for (field = 1; field <= NF; field++)
        describe($field)
    next
}

{ is_in_option = 0 }

function describe(word) {
    description[count] = description[count] (description[count] == "" ? "" : " ") word
}

# The words of a description that begins like "dot, pdf, svg or png".
function values_of(option,    list) {
    if (names[option] ~ /--format$/)
        return formats
    if (!argument[option] || !match(description[option], /^[a-z-]+(, [a-z-]+)*,? or [a-z-]+/))
        return ""
    list = substr(description[option], 1, RLENGTH)
    sub(/, or an?$/, "", list)
    gsub(/,? or |, /, " ", list)
    return list
}

function print_bash(    option, all, pattern, values, name) {
    name = "_" command
    gsub(/-/, "_", name)
    print name "() {"
    print "    local word=$2 option=$3 words= first"
    if (runs_program)
        print "    for ((first = 1; first < COMP_CWORD; first++)); do\n" \
              "        case ${COMP_WORDS[first - 1]}:${COMP_WORDS[first]} in\n" \
              "        --:*) return ;;\n" \
              "        -*:* | =:* | *:-*) ;;\n" \
              "        *) return ;;\n" \
              "        esac\n" \
              "    done"
    print "    [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}"
    print "    case $option in"
    for (option = 1; option <= count; option++) {
        all = all " " names[option]
        pattern = names[option]
        gsub(/ /, " | ", pattern)
        values = values_of(option)
        if (values != "")
            print "    " pattern ") words='" values "' ;;"
        else if (argument[option] == "FILE")
            print "    " pattern ") return ;;"
        else if (argument[option] ~ /^(DIR|FOLDER)/)
            print "    " pattern ") compopt +o default -o dirnames; return ;;"
        else if (argument[option] && argument[option] !~ /^\[.*\]$/)
            print "    " pattern ") ;;"
    }
    print "    *)"
    if (runs_program)
        print "        [[ $word == -* ]] || mapfile -t COMPREPLY < <(compgen -c -- \"$word\")"
    print "        [[ $word == -* ]] || return 0"
    print "        words='" substr(all, 2) "'"
    print "        ;;"
    print "    esac"
    print "    compopt +o default"
    print "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")"
    print "}"
    print "complete -o default -F " name " " command
}

function zsh_action(option,    values, label) {
    values = values_of(option)
    label = tolower(argument[option])
    gsub(/[][]/, "", label)
    if (label == "")
        return ""
    label = (argument[option] ~ /^\[.*\]$/ ? "::" : ":") label ":"
    if (values != "")
        return label "(" values ")"
    return label (argument[option] == "FILE" ? "_files" \
                  : argument[option] ~ /^(DIR|FOLDER)/ ? "_files -/" : " ")
}

function print_zsh(    option, text, spellings, each, joint) {
    print "#compdef " command
    print "_arguments -s -S" (runs_program ? " -A '-*'" : "") " \\"
    for (option = 1; option <= count; option++) {
        text = description[option]
        gsub(/\[/, "(", text)
        gsub(/\]/, ")", text)
        gsub(/'/, "'\"'\"'", text)
        split(names[option], spellings, " ")
        for (each = 1; each in spellings; each++) {
            joint = !argument[option] ? "" : spellings[each] ~ /^--/ ? "=" : "+"
            print "  '*" spellings[each] joint "[" text "]" zsh_action(option) "' \\"
        }
    }
    print runs_program ? "  '*::program:_normal'" : "  '*:input:_files'"
}

END {
    if (!count)
        exit 1
    if (shell == "bash")
        print_bash()
    else
        print_zsh()
}
