import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build*/'] },
  js.configs.recommended,
  { files: ['agents/**', 'bench/visit_board.js', 'src/**', 'tests/**'], languageOptions: { globals: globals.browser } },
  { files: ['agents/web/page/*'], languageOptions: { globals: { settings: 'readonly' } } },
  { files: ['tests/apps/quick/*'], languageOptions: { globals: { WorkerScript: 'readonly' } } },
  { files: ['bench/*'], languageOptions: { globals: globals.node } },
];
