// The part of the shell wrapper that exports a worktree's variables, and takes them back when the shell leaves it.
//
// `__coppice_enter` reads the directory, names and values from stdin, each ended by a NUL, so none is evaluated. It notes
// what each variable was: exported, set but not exported, or unset. One that the shell treats specially is passed over,
// since an integer's value, for one, would be evaluated. Its own variables all begin with `__coppice_`, which no key of
// `[env]` may, so that none hides a key.

const BASH_AND_ZSH = `__coppice_enter() {
  local __coppice_directory __coppice_name __coppice_value
  IFS= read -r -d '' __coppice_directory || return 0
  __coppice_earlier=()
  while IFS= read -r -d '' __coppice_name && IFS= read -r -d '' __coppice_value; do
    __coppice_note || continue
    export "$__coppice_name=$__coppice_value"
    __coppice_top=$__coppice_directory
  done
  [ -z "\${__coppice_top-}" ] || __coppice_watch
}

__coppice_leave() {
  [ -n "\${__coppice_top-}" ] || return 0
  set -- "\${__coppice_earlier[@]}"
  while [ $# -gt 0 ]; do
    unset -v "$1"
    case $2 in
      exported) export "$1=$3" ;;
      set) printf -v "$1" %s "$3" ;;
    esac
    shift 3
  done
  unset -v __coppice_top __coppice_earlier
  __coppice_unwatch
}

__coppice_check() {
  local __coppice_status=$? __coppice_here
  if [ -n "\${__coppice_top-}" ] && [[ $PWD/ != "$__coppice_top"/* ]]; then
    __coppice_here=$(builtin pwd -P 2>/dev/null; echo .)
    [[ \${__coppice_here%??}/ == "$__coppice_top"/* ]] || __coppice_leave
  fi
  return "$__coppice_status"
}`;

/**
 * Bash has no hook for a change of directory. While variables are exported, `cd` and its kin are wrapped, so that
 * `cd .. && make` is covered, and the prompt catches any other way out. A `cd` function of the user's stays as it is.
 */
const bash = `${BASH_AND_ZSH}

__coppice_note() {
  local __coppice_flags __coppice_kind=unset
  if [ -n "\${!__coppice_name+set}" ]; then
    __coppice_flags=$(declare -p "$__coppice_name")
    case \${__coppice_flags#declare } in
      "-x "*) __coppice_kind=exported ;;
      "-- "*) __coppice_kind=set ;;
      *) return 1 ;;
    esac
  fi
  __coppice_earlier+=("$__coppice_name" "$__coppice_kind" "\${!__coppice_name-}")
}

__coppice_watch() {
  local __coppice_name
  for __coppice_name in cd pushd popd; do
    declare -F "$__coppice_name" >/dev/null ||
      eval "function $__coppice_name { builtin $__coppice_name \\"\\$@\\" && __coppice_check; }"
  done
  [[ \${PROMPT_COMMAND-} == *__coppice_check* ]] || PROMPT_COMMAND=__coppice_check\${PROMPT_COMMAND:+$'\\n'}\${PROMPT_COMMAND-}
}

__coppice_unwatch() {
  local __coppice_name
  for __coppice_name in cd pushd popd; do
    [[ $(declare -f "$__coppice_name") != *__coppice_check* ]] || unset -f "$__coppice_name"
  done
}`;

const zsh = `${BASH_AND_ZSH}

__coppice_note() {
  local __coppice_kind
  case \${(tP)__coppice_name-} in
    "") __coppice_kind=unset ;;
    scalar) __coppice_kind=set ;;
    scalar-export | scalar-export-special | scalar-tied-export*) __coppice_kind=exported ;;
    scalar-special) [[ $__coppice_name == (LANG|LC_*) ]] && __coppice_kind=unset || return 1 ;;
    *) return 1 ;;
  esac
  __coppice_earlier+=("$__coppice_name" "$__coppice_kind" "\${(P)__coppice_name-}")
}

__coppice_changed() { __coppice_check || :; }

__coppice_watch() {
  autoload -Uz add-zsh-hook
  add-zsh-hook chpwd __coppice_changed
  add-zsh-hook precmd __coppice_changed
}

__coppice_unwatch() {
  add-zsh-hook -d chpwd __coppice_changed
  add-zsh-hook -d precmd __coppice_changed
}`;

const fish = `function __coppice_enter
    read -lz __coppice_directory
    while read -lz __coppice_name; and read -lz __coppice_value
        if set -qgx $__coppice_name
            set -g __coppice_exported_$__coppice_name $$__coppice_name
        else if set -qg $__coppice_name
            set -g __coppice_set_$__coppice_name $$__coppice_name
        end
        set -gx -- $__coppice_name "$__coppice_value"; or continue
        set -ga __coppice_names $__coppice_name
        set -g __coppice_top $__coppice_directory
    end
end

function __coppice_leave
    for __coppice_name in $__coppice_names
        set -l __coppice_exported __coppice_exported_$__coppice_name
        set -l __coppice_set __coppice_set_$__coppice_name
        set -eg $__coppice_name
        if set -q $__coppice_exported
            set -gx -- $__coppice_name $$__coppice_exported
        else if set -q $__coppice_set
            set -gu -- $__coppice_name $$__coppice_set
        end
        set -eg $__coppice_exported
        set -eg $__coppice_set
    end
    set -eg __coppice_names
    set -eg __coppice_top
end

function __coppice_check --on-variable PWD
    set -q __coppice_top; or return 0
    builtin pwd -P | read -lz __coppice_here
    # Escaped, a path holds no wildcard, and no newline but the one that pwd ends it with.
    set -l __coppice_paths (string escape --style=url -- "$__coppice_top" "$__coppice_here")
    string match -q -- "$__coppice_paths[1]/*" (string replace -r '%0A$' / -- $__coppice_paths[2])
    or __coppice_leave
end`;

export const variableScripts: Record<"bash" | "zsh" | "fish", string> = { bash, zsh, fish };
