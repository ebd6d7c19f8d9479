WorkerScript.onMessage = () => {
  let sum = 0;
  for (let i = 0; i < 300000; ++i) {
    sum += Math.sqrt(i);
  }
  WorkerScript.sendMessage(sum);
};
