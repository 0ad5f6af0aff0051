# shellcheck shell=bash
# Completes rpav from its own help and its list of workflows. A name is never evaluated.

# Splits the line before the cursor as the shell would, into its caller's `words`. `quote` is the
# quote that is left open, and `escape` a last backslash.
_rpav_split() {
    local line=${COMP_LINE:0:COMP_POINT} letter at
    for ((at = 0; at < ${#line}; at++)); do
        letter=${line:at:1}
        if [[ $escape ]]; then
            [[ -z $quote || $letter == [\\\"\$\`] ]] || words[-1]+=$escape
            words[-1]+=$letter escape=
        elif [[ $letter == \\ && $quote != \' ]]; then
            escape=$letter
        elif [[ $letter == "$quote" ]]; then
            quote=
        elif [[ -z $quote && $letter == [\'\"] ]]; then
            quote=$letter
        elif [[ $quote || $letter != [[:blank:]] ]]; then
            words[-1]+=$letter
        elif [[ ${words[-1]} ]]; then
            words+=("")
        fi
    done
}

# Offers each line of its input that starts with $1: what was `typed` stays, and the rest is quoted
# to suit it.
_rpav_offer() {
    local choice rest special
    while IFS= read -r choice; do
        [[ $choice == "$1"* ]] || continue
        rest=${choice#"$1"}
        if [[ $quote == \' ]]; then
            rest=${rest//\'/"'\\''"}
        elif [[ $quote ]]; then
            for special in \\ \" \$ \`; do
                rest=${rest//"$special"/"\\$special"}
            done
            rest=${rest//!/'"\!"'}
        elif [[ $rest ]]; then
            printf -v rest %q "$rest"
        fi
        COMPREPLY+=("${typed%"$escape"}$rest$quote")
    done
}

_rpav_workflows() {
    # Listing would make a data folder and a key, where there is none yet.
    [[ -e ${RPAV_HOME:-${XDG_DATA_HOME:-$HOME/.local/share}/rpav}/rpav.key ]] || return
    timeout 5 "$program" list 2>/dev/null |
        sed -nE 's/ +[0-9]+ +([0-9]+|not built) +[0-9-]+ [0-9:]+$//p'
}

# $1 is what the help calls the value, and $2 its start.
_rpav_value() {
    case $1 in
    NAME | OTHER | WORKFLOW) _rpav_offer "$2" < <(_rpav_workflows) ;;
    ACTION) _rpav_offer "$2" < <(sed -nE 's/^  ([a-z]+) .*/\1/; T; /^rpav$/!p' <<<"$help") ;;
    FILE | FOLDER | IMAGE | SCREENSHOT | REF | OUT*) compopt -o default ;;
    [[:lower:]]*) _rpav_offer "$2" <<<"$1" ;;
    esac
}

# What the help calls the value of an option, if it takes one.
_rpav_value_of() {
    [[ $help =~ $'\n  '"$1"=([^[:space:]]+) ]] || return
    # Other options' NAME is a sheet's, an encoding's or a worker's.
    [[ ${BASH_REMATCH[1]} == NAME && $1 != --workflow ]] || echo "${BASH_REMATCH[1]}"
}

_rpav() {
    local typed=$2 words=("") quote='' escape=''
    _rpav_split
    local program=${words[0]/#\~\//"$HOME/"} word=${words[-1]} help value operands count=0 at
    COMPREPLY=()
    if ((${#words[@]} == 2)); then
        _rpav_offer "$word" < <("$program" --help 2>/dev/null |
            sed -nE 's/^  ([a-z-]+) .*/\1/p; $a--help\n--version')
        return
    fi
    help=$("$program" "${words[1]}" --help 2>/dev/null </dev/null) || return
    if value=$(_rpav_value_of "${words[-2]}"); then
        _rpav_value "$value" "$word"
    elif [[ $word == --*=* ]]; then
        _rpav_value "$(_rpav_value_of "${word%%=*}")" "${word#*=}"
    elif [[ $word == -* ]]; then
        _rpav_offer "$word" < <(sed -nE 's/^  (-., )?(--[a-z0-9-]+).*/\2/p' <<<"$help")
    else
        for ((at = 2; at < ${#words[@]} - 1; at++)); do
            if _rpav_value_of "${words[at]}" >/dev/null; then
                at=$((at + 1))
            elif [[ ${words[at]} != -* ]]; then
                count=$((count + 1))
            fi
        done
        read -ra operands < <(sed -nE '2{s/^[^]]*\]//; s/[][]//g; p}' <<<"$help")
        # The NAME after an ACTION is a secret's, an agent's or an account's.
        [[ ${operands[0]-} == ACTION && $count -gt 0 && ${operands[count]-} == NAME ]] ||
            _rpav_value "${operands[count]-}" "$word"
    fi
}

complete -F _rpav rpav
