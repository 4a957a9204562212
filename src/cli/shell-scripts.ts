// The directory comes back through a file, and is only ever read into a variable: no path is evaluated as code. The
// worktree's variables follow it in the same file (cd.ts, shell-variables.ts).

import { variableScripts } from "./shell-variables.js";

const WRAPPER = `coppice() {
  local __coppice_file __coppice_directory __coppice_code=0
  __coppice_file=$(command mktemp) || { command coppice "$@"; return; }
  COPPICE_CD_FILE=$__coppice_file COPPICE_CD_VARIABLES=1 command coppice "$@" || __coppice_code=$?
  IFS= read -r -d '' __coppice_directory <"$__coppice_file" || :
  if [ -n "$__coppice_directory" ]; then
    if builtin cd -- "$__coppice_directory"; then
      __coppice_leave
      __coppice_enter <"$__coppice_file"
    else
      __coppice_code=$?
    fi
  fi
  command rm -f -- "$__coppice_file"
  return "$__coppice_code"
}`;

const bash = `${variableScripts.bash}

${WRAPPER}

_coppice() {
  local value typed=\${COMP_WORDS[COMP_CWORD]//[\\\\]/}
  COMPREPLY=()
  while IFS=$'\\t' read -r value _; do
    if [[ $value == "$typed"* ]]; then
      printf -v value %q "$value"
      COMPREPLY+=("$value")
    fi
  done < <(command coppice __complete -- "\${COMP_WORDS[@]:1:COMP_CWORD-1}" "$typed" 2>/dev/null)
}
complete -o default -F _coppice coppice
`;

const zsh = `${variableScripts.zsh}

${WRAPPER}

_coppice() {
  local line
  local -a found
  for line in \${(f)"$(command coppice __complete -- "\${(@Q)words[2,CURRENT]}" 2>/dev/null)"}; do
    found+=("\${\${\${line//\\\\/\\\\\\\\}//:/\\\\:}/$'\\t'/:}")
  done
  if (( $#found )); then _describe coppice found; else _files; fi
}
if [[ -o interactive ]]; then
  (( $+functions[compdef] )) || { autoload -Uz compinit && compinit -i; }
  compdef _coppice coppice
fi
`;

const fish = `${variableScripts.fish}

function coppice
    set -l cd_file (command mktemp)
    or begin
        command coppice $argv
        return
    end
    COPPICE_CD_FILE=$cd_file COPPICE_CD_VARIABLES=1 command coppice $argv
    set -l code $status
    read -lz directory <$cd_file
    if test -n "$directory"
        if cd $directory
            __coppice_leave
            __coppice_enter <$cd_file
        else
            set code $status
        end
    end
    command rm -f -- $cd_file
    return $code
end

function __coppice_complete
    set -l typed (commandline -ct)
    set -l found (command coppice __complete -- (commandline -opc)[2..] "$typed" 2>/dev/null)
    if set -q found[1]
        printf '%s\\n' $found
    else
        __fish_complete_path "$typed"
    end
end
complete -e -c coppice
complete -c coppice -f -a '(__coppice_complete)'
`;

export const shellScripts: Record<"bash" | "zsh" | "fish", string> = { bash, zsh, fish };
