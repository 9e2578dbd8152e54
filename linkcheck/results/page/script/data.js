// What page/data.py wrote into the page.

export const data = JSON.parse(document.getElementById("data").textContent);
