# Completes guidart's commands and flags, which it reads from the program's own help.
_guidart() {
  local word=${COMP_WORDS[COMP_CWORD]} program=${COMP_WORDS[0]} commands command choices earlier
  commands=$("$program" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z][a-z]*\) .*/\1/p')
  for earlier in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ -z $command && $'\n'$commands$'\n' == *$'\n'$earlier$'\n'* ]] && command=$earlier
  done
  if [[ ${COMP_WORDS[COMP_CWORD - 1]} == --oracle ]]; then
    choices="L1 L2 L3 L4 L5"
  elif [[ $word == -* ]]; then
    choices=$("$program" ${command:+"$command"} --help | grep -oE -- '--[a-z][a-z-]+')
  elif [[ -z $command ]]; then
    choices=$commands
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word" | sort -u)
}
complete -o default -F _guidart guidart
